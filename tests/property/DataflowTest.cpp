// Proofs by dataflow against those that follow every trip. A pair is a kernel
// and what a pass, a mutation or both have made of it, in either order.
//
// MEMPROOF_NESTS and MEMPROOF_MUTANTS set the number of pairs of nests, and for
// each profile.
#include "fuzz/campaign/Property.h"
#include "fuzz/generator/Mutate.h"
#include "ir/contract/Contract.h"
#include "oracle/dataflow/Proof.h"
#include "passes/Passes.h"
#include "tests/property/Nests.h"
#include "tests/property/Properties.h"

#include "mlir/InitAllPasses.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::test;

static std::vector<uint8_t> anyBytes(size_t count) {
  return *rc::gen::container<std::vector<uint8_t>>(
      count, rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<uint8_t>()));
}

namespace {

class CrossCheck {
public:
  CrossCheck() {
    mlir::registerAllPasses();
    registerPasses();
    for (const char *pipeline :
         {"cse", "canonicalize", "loop-invariant-code-motion", "lower-affine",
          "affine-loop-tile{tile-size=2}",
          "affine-loop-unroll{unroll-factor=2}", "scf-for-loop-peeling",
          "affine-loop-fusion", "affine-parallelize", "affine-scalrep",
          "fold-memref-alias-ops", "convert-linalg-to-loops",
          "scf-parallel-loop-tiling{parallel-loop-tile-sizes=2}",
          "unroll-loops"})
      steps.push_back(llvm::cantFail(pipelineSubject(pipeline)).front());
  }

  void run(mlir::ModuleOp kernel) {
    const std::vector<uint8_t> bytes = anyBytes(64);
    fuzz::Choices choices(bytes);
    OwningModule other = kernel.clone();
    const size_t way = choices.below(4);
    if (way < 2) {
      StepResult result = steps[choices.below(steps.size())].apply(kernel);
      RC_PRE(std::holds_alternative<OwningModule>(result));
      other = std::get<OwningModule>(std::move(result));
    }
    if (way != 0)
      other = fuzz::mutate(*other, choices);
    std::array modules{kernel, *other};
    if (choices.below(4) == 0)
      std::swap(modules[0], modules[1]);
    RC_LOG() << printModule(modules[0]) << printModule(modules[1]);

    ImportOptions options;
    options.counterpart = modules[1];
    const std::vector<EntryPoint> sources = importModule(modules[0], options);
    options.counterpart = modules[0];
    options.isTarget = true;
    const std::vector<EntryPoint> targets = importModule(modules[1], options);
    const Program *source = sources.front().getProgram(),
                  *target = targets.front().getProgram();
    RC_PRE(source && target);
    ++pairs;
    const bool isProved = compare(source, *target);
    proofs += isProved;
    changedProofs += isProved && !isSameModule(modules[0], modules[1]);
    safe += compare(nullptr, *target);
  }

  unsigned pairs = 0, proofs = 0, changedProofs = 0, safe = 0, undecided = 0;

private:
  /// Gives whether dataflow proves the claim.
  bool compare(const Program *source, const Program &target) {
    CheckOptions options = fuzz::quickly({});
    options.provesAllSizes = false;
    options.budget = 500;
    Signature contract = (source ? *source : target).signature;
    contract.require(source ? source->requiredSizes : target.declaredSizes);
    const auto [obstacle, doubt] = proveByDataflow(
        {source, target, contract, options, options.newBudget()});
    if (obstacle) {
      RC_ASSERT(!obstacle->text.starts_with("an error of isl"));
      return false;
    }
    const FunctionReport report = check(source, target, contract, options);
    RC_ASSERT(report.verdict != Verdict::Refuted);
    // The source may well be defined only beyond the bounds.
    if (!doubt && !report.bounds.size && !report.bounds.trips)
      RC_ASSERT(report.verdict != Verdict::Vacuous);
    undecided += !holds(report.verdict);
    return true;
  }

  std::vector<Step> steps;
};

} // namespace

TEST_CASE("unrolling refutes nothing that dataflow proves of loop nests") {
  const auto context = makeContext();
  CrossCheck cross;
  checkProperty("nests", countFrom("MEMPROOF_NESTS", 600), [&] {
    const std::vector<uint8_t> bytes = anyBytes(200);
    fuzz::Choices choices(bytes);
    const std::string text = makeNest(choices);
    RC_LOG() << text;
    llvm::Expected<OwningModule> nest = parseModule({"nest", text}, *context);
    if (!nest)
      RC_FAIL(llvm::toString(nest.takeError()));
    cross.run(**nest);
  });
  WARN(cross.pairs << " pairs, " << cross.proofs << " proved ("
                   << cross.changedProofs << " changed), " << cross.safe
                   << " safe alone, " << cross.undecided
                   << " open to unrolling");
  CHECK(cross.changedProofs > cross.pairs / 15);
  CHECK(cross.safe > cross.pairs / 50);
  CHECK(cross.undecided < cross.proofs / 5);
}

TEST_CASE(
    "unrolling refutes nothing that dataflow proves of the fuzzer's kernels") {
  const auto context = makeContext();
  CrossCheck cross;
  for (const fuzz::Profile &profile : fuzz::profiles())
    checkProperty(profile.name.str(), countFrom("MEMPROOF_MUTANTS", 15), [&] {
      const OwningModule kernel = anyKernel(*context, profile);
      if (*rc::gen::arbitrary<bool>())
        markArgumentsDistinct(*kernel);
      cross.run(*kernel);
    });
  WARN(cross.pairs << " pairs, " << cross.proofs << " proved ("
                   << cross.changedProofs << " changed), " << cross.safe
                   << " safe alone, " << cross.undecided
                   << " open to unrolling");
  CHECK(cross.changedProofs > cross.pairs / 20);
}
