// The proof on tokens against following every trip. A kernel gets its tokens
// from thread-tokens, and then some of them are exchanged for others.
//
// MEMPROOF_MUTANTS sets the number of kernels for each profile.
#include "fuzz/campaign/Property.h"
#include "ir/contract/Contract.h"
#include "oracle/check/Checker.h"
#include "oracle/tokens/Proof.h"
#include "passes/tokens/ThreadTokens.h"
#include "tests/property/Properties.h"

#include "mlir/IR/Dominance.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::test;

/// Gives one use of a token another that is in scope. Says whether it has.
static bool rewire(mlir::ModuleOp module) {
  std::vector<mlir::OpOperand *> uses;
  module.walk([&](mlir::Operation *op) {
    for (mlir::OpOperand &use : op->getOpOperands())
      if (mlir::isa<tile::TokenType>(use.get().getType()))
        uses.push_back(&use);
  });
  RC_PRE(!uses.empty());
  auto any = [&] {
    return uses[*rc::gen::resize(rc::kNominalSize,
                                 rc::gen::inRange<size_t>(0, uses.size()))];
  };
  const mlir::DominanceInfo dominance(module);
  for (int tries = 0; tries < 8; ++tries) {
    mlir::OpOperand *use = any();
    const mlir::Value other = any()->get();
    if (other != use->get() &&
        dominance.properlyDominates(other, use->getOwner())) {
      use->set(other);
      return true;
    }
  }
  return false;
}

TEST_CASE("unrolling refutes nothing that is proved on tokens") {
  const auto context = makeContext();
  unsigned kernels = 0, proved = 0, refuted = 0;
  auto crossCheck = [&](mlir::ModuleOp kernel) {
    if (*rc::gen::arbitrary<bool>())
      markArgumentsDistinct(kernel);
    for (const mlir::FunctionOpInterface function : entryPoints(kernel))
      threadTokens(function, AliasSets(function), Remarks());
    RC_PRE(rewire(kernel));
    RC_LOG() << printModule(kernel);

    ImportOptions reading;
    reading.counterpart = kernel;
    reading.ignoresTokens = true;
    const std::vector<EntryPoint> sources = importModule(kernel, reading);
    reading.ignoresTokens = false;
    reading.isTarget = true;
    const std::vector<EntryPoint> targets = importModule(kernel, reading);
    const Program *source = sources.front().getProgram(),
                  *target = targets.front().getProgram();
    RC_PRE(source && target);

    CheckOptions options = fuzz::quickly({});
    options.provesAllSizes = false;
    options.budget = 500;
    uint64_t queries = 0;
    const bool holds = !tokens::prove({source, *target, source->signature,
                                       options, options.newBudget()},
                                      queries)
                            .obstacle;
    const bool fails =
        check(source, *target, source->signature, options).verdict ==
        Verdict::Refuted;
    RC_ASSERT(!(holds && fails));
    ++kernels;
    proved += holds;
    refuted += fails;
  };
  for (const fuzz::Profile &profile : fuzz::profiles())
    if (llvm::is_contained({"tiles", "sweeps", "atomics"}, profile.name))
      checkProperty(profile.name.str(), countFrom("MEMPROOF_MUTANTS", 80),
                    [&] { crossCheck(*anyKernel(*context, profile)); });
  WARN(kernels << " kernels; " << proved << " proved, " << refuted
               << " refuted");
  CHECK(proved > kernels / 8);
  CHECK(refuted > kernels / 8);
}
