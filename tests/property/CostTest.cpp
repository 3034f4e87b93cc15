#include "passes/cost/Cost.h"
#include "passes/Passes.h"
#include "tests/property/Properties.h"
#include "tests/support/Samples.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "pipeline/subject/Subject.h"

using namespace memproof;
using namespace memproof::test;

namespace {

struct Agreement {
  uint64_t counts = 0, exact = 0;
};

} // namespace

/// The cost model is told the sample's scalars or not, but never its memory.
static void compare(mlir::ModuleOp module, uint64_t seed,
                    Agreement &agreement) {
  const oracle::Program program = llvm::cantFail(importKernel(module));
  Random random = randomFor(seed);
  const Sample sample = makeSample(program.signature, seed % 3 == 0, random);
  CostOptions options;
  if (seed % 2 == 0)
    for (auto [at, parameter, argument] : llvm::enumerate(
             program.signature.parameters, sample.input.arguments)) {
      for (const uint64_t size : argument.sizes)
        options.arguments[at].emplace_back(llvm::APInt(64, size));
      for (const uint64_t bits : argument.scalars)
        options.arguments[at].emplace_back(llvm::APInt(64, bits));
    }

  for (const bool isLenient : {false, true}) {
    options.hasLenientBarriers = isLenient;
    const auto estimate =
        estimateCost(*module.getOps<mlir::func::FuncOp>().begin(), options);
    RC_ASSERT(std::holds_alternative<Cost>(estimate));
    oracle::RunOptions run;
    run.semantics.lenientBarriers = isLenient;
    const auto runs = oracle::explore(oracle::Concrete::get(), program,
                                      program.signature, sample.input, run, 1);
    RC_ASSERT(!runs.limit);
    RC_ASSERT(runs.outcomes.front().faults.empty());
    const oracle::Counts &real = runs.outcomes.front().counts;
    const CostCounts &counts = std::get<Cost>(estimate).counts;
    std::vector<std::tuple<const char *, Bound, uint64_t>> rows{
        {"instructions", counts.instructions, real.instructions},
        {"shared loads", counts.sharedLoads, real.sharedLoads},
        {"shared stores", counts.sharedStores, real.sharedStores},
        {"barriers", counts.barriers, real.barriers}};
    // The interpreter keeps whole tensors in memory; to the model they are
    // values.
    if (!program.hasTensors) {
      rows.emplace_back("global loads", counts.globalLoads, real.globalLoads);
      rows.emplace_back("global stores", counts.globalStores,
                        real.globalStores);
    }
    if (isLenient)
      rows.emplace_back("steps", counts.steps, real.steps);
    for (const auto &[name, bound, count] : rows) {
      RC_LOG() << name << ": " << count << " in " << bound.str() << "\n";
      RC_ASSERT(bound.contains(count));
      agreement.counts += count != 0;
      agreement.exact += count != 0 && bound.isExact();
    }
  }
}

/// The model refuses two ops that the generator makes.
static bool isCovered(mlir::ModuleOp kernel) {
  bool isCovered = true;
  kernel.walk([&](mlir::Operation *op) {
    const llvm::StringRef name = op->getName().getStringRef();
    isCovered &=
        name != "memref.realloc" && name != "memref.generic_atomic_rmw";
  });
  return isCovered;
}

TEST_CASE("the cost model's bounds hold the interpreter's counts") {
  registerPasses();
  const auto context = makeContext();
  const Subject level = llvm::cantFail(pipelineSubject("kernel-O2"));
  Agreement agreement;
  for (const fuzz::Profile &profile : fuzz::profiles())
    checkProperty(profile.name.str(), countFrom("MEMPROOF_KERNELS", 40), [&] {
      OwningModule kernel = anyKernel(*context, profile);
      RC_PRE(isCovered(*kernel));
      // On arrays the model may refuse, but what it does count must hold.
      if (profile.isSpecial &&
          std::holds_alternative<Obstacle>(
              estimateCost(*kernel->getOps<mlir::func::FuncOp>().begin(), {})))
        return;
      const uint64_t seed = *rc::gen::arbitrary<uint16_t>();
      compare(*kernel, seed, agreement);
      for (const Step &step : level)
        kernel = std::get<OwningModule>(step.apply(*kernel));
      RC_LOG() << printModule(*kernel);
      compare(*kernel, seed, agreement);
    });
  // Bounds from zero to infinity would hold too.
  CHECK(agreement.exact * 4 > agreement.counts * 3);
}
