// The prover against the interpreter, on kernels and random mutants of them.
// The checker tests before it proves, which would hide most false proofs; here
// the prover is on its own.
#include "fuzz/campaign/Property.h"
#include "oracle/check/Prover.h"
#include "oracle/import/Import.h"
#include "passes/Passes.h"
#include "tests/property/Properties.h"

#include "mlir/IR/Dominance.h"
#include "mlir/IR/Verifier.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::test;

static size_t anyBelow(size_t count) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<size_t>(0, count));
}

/// Drops an op, moves it up, or gives it another operand of the same type.
static void mutate(mlir::ModuleOp module) {
  std::vector<mlir::Operation *> ops;
  std::vector<mlir::Value> values;
  module.walk([&](mlir::Operation *op) {
    llvm::append_range(values, op->getResults());
    for (mlir::Region &region : op->getRegions())
      if (!region.empty())
        llvm::append_range(values, region.getArguments());
    if (op->getNumRegions() == 0 &&
        !op->hasTrait<mlir::OpTrait::ConstantLike>())
      ops.push_back(op);
  });
  mlir::Operation *op = ops[anyBelow(ops.size())];
  const bool isMovable = !op->hasTrait<mlir::OpTrait::IsTerminator>();
  const size_t kind = anyBelow(4);
  if (kind == 0 && isMovable && op->use_empty()) {
    op->erase();
  } else if (kind == 1 && isMovable && op->getPrevNode()) {
    op->moveBefore(op->getPrevNode());
  } else if (op->getNumOperands() != 0) {
    mlir::OpOperand &operand = op->getOpOperand(anyBelow(op->getNumOperands()));
    const mlir::DominanceInfo dominance(module);
    llvm::erase_if(values, [&](mlir::Value value) {
      return value.getType() != operand.get().getType() ||
             !dominance.properlyDominates(value, op);
    });
    operand.set(values[anyBelow(values.size())]);
  }
}

static Decision proveAlone(const Program &source, const Program &target,
                           bool usesShortcuts) {
  CheckOptions options = fuzz::quickly({});
  options.usesShortcuts = usesShortcuts;
  options.maxSchedules = 64;
  options.maxSteps = 100'000;
  Evidence evidence;
  uint64_t queries = 0;
  return prove(
      {&source, target, source.signature, options, Budget::ofWork(300)},
      evidence, queries);
}

TEST_CASE(
    "the prover never contradicts the interpreter, or the solver on its own") {
  registerPasses();
  const auto context = makeContext();
  const mlir::ScopedDiagnosticHandler quiet(context.get(),
                                            [](mlir::Diagnostic &) {});
  unsigned proofs = 0, refutations = 0, undecided = 0;
  for (const fuzz::Profile &profile : fuzz::profiles())
    checkProperty(profile.name.str(), countFrom("MEMPROOF_MUTANTS", 30), [&] {
      const OwningModule kernel = anyKernel(*context, profile);
      OwningModule mutant = kernel.get().clone();
      if (anyBelow(2) == 0)
        mutant = std::get<OwningModule>(
            llvm::cantFail(pipelineSubject(profile.usesTiles ? "thread-tokens"
                                                             : "merge-allocs"))
                .front()
                .apply(*kernel));
      mutate(*mutant);
      RC_PRE(mlir::succeeded(mlir::verify(*mutant)));
      RC_LOG() << printModule(*mutant);
      // A mutant's reduction may come to use a value of its iteration.
      const std::vector<EntryPoint> mutated = importModule(*mutant);
      RC_PRE(std::holds_alternative<Program>(mutated.front().program));
      std::array programs{
          std::get<Program>(importModule(*kernel).front().program),
          std::get<Program>(mutated.front().program)};
      // A mutant as the source brings sources that are undefined on some
      // inputs.
      if (anyBelow(4) == 0)
        std::swap(programs[0], programs[1]);
      const auto &[source, target] = programs;

      const Decision decision =
          proveAlone(source, target, /*usesShortcuts=*/true);
      RC_ASSERT(decision.reason.find("did not replay") == std::string::npos);
      if (decision.verdict == Verdict::Unknown) {
        ++undecided;
        return;
      }
      ++(decision.refutation ? refutations : proofs);
      auto isWithinBounds = [&](const Problem &problem,
                                const Refutation &refutation) {
        return replay(problem, refutation.input).longestLoop <=
               problem.options.bound;
      };
      CheckOptions options;
      options.maxSchedules = 64;
      options.maxSteps = 100'000;
      const Problem problem{&source, target, source.signature, options,
                            Budget::ofWork(10000)};
      const Decision plain =
          proveAlone(source, target, /*usesShortcuts=*/false);
      if (decision.refutation) {
        RC_ASSERT(plain.verdict >= Verdict::Unknown ||
                  !isWithinBounds(problem, *decision.refutation));
        return;
      }
      Evidence evidence;
      for (const std::optional<Refutation> &other :
           {oracle::test(problem, evidence), plain.refutation})
        if (other)
          RC_ASSERT(
              (decision.bounds.trips && !isWithinBounds(problem, *other)));
    });
  // An undecided pair checks nothing. Seed 1 gives about 70% of proofs and 29%
  // of refutations.
  const unsigned pairs = proofs + refutations + undecided;
  CAPTURE(proofs, refutations, undecided);
  CHECK(proofs > pairs / 2);
  CHECK(refutations > pairs / 5);
}
