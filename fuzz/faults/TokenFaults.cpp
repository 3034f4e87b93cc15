// Faults in thread-tokens: alias sets that lie, and edits of the token graph.

#include "fuzz/faults/Planting.h"
#include "ir/tile/TileOps.h"
#include "passes/tokens/ThreadTokens.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

namespace {

/// Takes a select to give its first choice always.
class OneArmedSelects : public AliasSets {
public:
  using AliasSets::AliasSets;
  RootSet rootsOf(Value memref) const override {
    if (auto select = memref.getDefiningOp<arith::SelectOp>())
      return rootsOf(select.getTrueValue());
    return AliasSets::rootsOf(memref);
  }
};

/// Knows nothing, which costs edges but is sound.
class EverythingMeets : public AliasSets {
public:
  using AliasSets::AliasSets;
  RootSet rootsOf(Value /*memref*/) const override { return {kUniverse}; }
};

} // namespace

template <typename Aliases>
static void threadWith(FunctionOpInterface function) {
  threadTokens(function, Aliases(function), Remarks());
}

static bool isToken(Value value) {
  return isa<tile::TokenType>(value.getType());
}

static void forgetLoads(FunctionOpInterface function) {
  threadWith<AliasSets>(function);
  function.walk([](tile::LoadOp load) {
    if (load.getAfter())
      load.getDone().replaceAllUsesWith(load.getAfter());
  });
}

static void passStaleOnBackEdge(FunctionOpInterface function) {
  threadWith<AliasSets>(function);
  function.walk([](scf::ForOp loop) {
    for (BlockArgument carried : loop.getRegionIterArgs())
      if (isToken(carried))
        carried.replaceAllUsesWith(loop.getTiedLoopInit(carried)->get());
  });
}

static void passStaleOnExit(FunctionOpInterface function) {
  threadWith<AliasSets>(function);
  function.walk([](scf::ForOp loop) {
    for (auto [result, init] : llvm::zip(loop.getResults(), loop.getInitArgs()))
      if (isToken(result))
        result.replaceAllUsesWith(init);
  });
}

static void yieldFreshRoot(FunctionOpInterface function) {
  threadWith<AliasSets>(function);
  function.walk([](scf::IfOp branch) {
    Operation *yield = branch.thenYield();
    OpBuilder builder(yield);
    for (OpOperand &yielded : yield->getOpOperands())
      if (isToken(yielded.get()))
        yielded.set(tile::MakeTokenOp::create(builder, yield->getLoc()));
  });
}

template <FunctionEdit Edit>
static Subject subject() {
  return {impostor("thread-tokens", Edit)};
}

ArrayRef<PlantedFault> fuzz::tokenFaults() {
  static constexpr StringLiteral kPipeline = "thread-tokens";
  static constexpr auto kFaults = std::to_array<PlantedFault>({
      {"tokens-distinct-arguments", "all arguments are taken as distinct",
       kPipeline, false, subject<threadWith<DistinctArguments>>},
      {"tokens-select-missed", "the second choice of a select is missed",
       kPipeline, false, subject<threadWith<OneArmedSelects>>},
      {"tokens-store-ignores-loads", "a store does not wait for loads",
       kPipeline, false, subject<forgetLoads>},
      {"tokens-stale-back-edge",
       "each iteration waits for the token from before the loop", kPipeline,
       false, subject<passStaleOnBackEdge>},
      {"tokens-stale-loop-exit", "a loop's exit passes its initial token",
       kPipeline, false, subject<passStaleOnExit>},
      {"tokens-fresh-root", "one arm of an if yields a fresh root", kPipeline,
       false, subject<yieldFreshRoot>},
      {"tokens-extra-edges", "every alias set meets every other", kPipeline,
       true, subject<threadWith<EverythingMeets>>},
  });
  return kFaults;
}
