// Faults in thread-tokens: footprints that lie, and edits of its input or of
// the token graph.

#include "fuzz/faults/Planting.h"
#include "ir/tile/TileOps.h"
#include "passes/analysis/Progression.h"
#include "passes/tokens/ThreadTokens.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;
using tile::Ordering;

static void threadSoundly(FunctionOpInterface function) {
  threadTokens(function, AliasSets(function), Remarks());
}

static bool isToken(Value value) {
  return isa<tile::TokenType>(value.getType());
}

static void forgetLoads(FunctionOpInterface function) {
  threadSoundly(function);
  function.walk([](tile::LoadOp load) {
    if (load.getAfter())
      load.getDone().replaceAllUsesWith(load.getAfter());
  });
}

static void passStaleOnBackEdge(FunctionOpInterface function) {
  threadSoundly(function);
  function.walk([](scf::ForOp loop) {
    for (BlockArgument carried : loop.getRegionIterArgs())
      if (isToken(carried))
        carried.replaceAllUsesWith(loop.getTiedLoopInit(carried)->get());
  });
}

static void passStaleOnExit(FunctionOpInterface function) {
  threadSoundly(function);
  function.walk([](scf::ForOp loop) {
    for (auto [result, init] : llvm::zip(loop.getResults(), loop.getInitArgs()))
      if (isToken(result))
        result.replaceAllUsesWith(init);
  });
}

static void yieldFreshRoot(FunctionOpInterface function) {
  threadSoundly(function);
  function.walk([](scf::IfOp branch) {
    Operation *yield = branch.thenYield();
    OpBuilder builder(yield);
    for (OpOperand &yielded : yield->getOpOperands())
      if (isToken(yielded.get()))
        yielded.set(tile::MakeTokenOp::create(builder, yield->getLoc()));
  });
}

static void yieldOldToken(FunctionOpInterface function) {
  threadSoundly(function);
  function.walk([](scf::IfOp branch) {
    for (OpOperand &yielded : branch.thenYield()->getOpOperands()) {
      Value old = branch.elseYield().getOperand(yielded.getOperandNumber());
      if (isToken(old) && old.getParentBlock() != branch.elseBlock())
        yielded.set(old);
    }
  });
}

/// The pass sees the atomics that are `Real` as `Seen`.
template <Ordering Real, Ordering Seen>
static void threadAs(FunctionOpInterface function) {
  constexpr StringLiteral kMark = "disguised";
  auto reorder = [](Operation *op, Ordering ordering) {
    op->setAttr("ordering",
                tile::OrderingAttr::get(op->getContext(), ordering));
  };
  function.walk([&](tile::AccessOpInterface access) {
    if (!access->hasAttr("ordering") || access.getMemoryOrdering() != Real)
      return;
    reorder(access, Seen);
    access->setAttr(kMark, UnitAttr::get(function.getContext()));
  });
  threadSoundly(function);
  function.walk([&](Operation *op) {
    if (op->removeDiscardableAttr(kMark))
      reorder(op, Real);
  });
}

static bool dependsOn(Value index, Value counter) {
  Operation *op = index.getDefiningOp();
  return index == counter ||
         (op && llvm::any_of(op->getOperands(), [&](Value operand) {
            return dependsOn(operand, counter);
          }));
}

namespace {

/// Takes a lone store as parallel if an offset follows the counter: linearly,
/// or in any other way.
template <bool IsLinear>
class TrustedOffsets : public Footprints {
public:
  using Footprints::Footprints;
  std::optional<Obstacle> findCarriedOverlap(
      scf::ForOp loop,
      ArrayRef<tile::AccessOpInterface> accesses) const override {
    const Value counter = loop.getInductionVar();
    IndexFacts facts;
    auto isTrusted = [&](Value offset) {
      const Cells::Span span{facts.linearOf(offset), indicesBetween(0, 0)};
      return dependsOn(offset, counter) &&
             (Progression::of(span, loop, facts).factor != 0) == IsLinear;
    };
    auto store = dyn_cast<tile::StoreOp>(*accesses.front());
    if (accesses.size() == 1 && store &&
        llvm::any_of(store.getOffsets(), isTrusted))
      return std::nullopt;
    return Footprints::findCarriedOverlap(loop, accesses);
  }
};

} // namespace

template <bool IsLinear>
static void threadTrusting(FunctionOpInterface function) {
  const AliasSets aliases(function);
  const Callers callers(function);
  threadTokens(function, TrustedOffsets<IsLinear>(function, aliases, callers),
               Remarks());
}

static void ignoreSelfOverlap(FunctionOpInterface function) {
  const ArrayAttr contract = function.getAllArgAttrs();
  if (contract)
    for (const unsigned argument : llvm::seq(function.getNumArguments()))
      function.removeArgAttr(argument, kSelfOverlapAttr);
  threadSoundly(function);
  if (contract)
    function.setAllArgAttrs(contract);
}

/// `token` without the last accesses whose memref has several roots.
static Value withoutWiderSets(Value token, const AliasSets &aliases) {
  if (auto access = token.getDefiningOp<tile::AccessOpInterface>();
      access && aliases.rootsOf(access.getBase()).size() > 1)
    return withoutWiderSets(access.getAfter(), aliases);
  if (auto join = token.getDefiningOp<tile::JoinTokensOp>())
    for (OpOperand &joined : join->getOpOperands())
      joined.set(withoutWiderSets(joined.get(), aliases));
  return token;
}

static void forgetWiderSets(FunctionOpInterface function) {
  threadSoundly(function);
  const AliasSets aliases(function);
  function.walk([&](tile::StoreOp store) {
    auto loop = dyn_cast<scf::ForOp>(store->getParentOp());
    if (loop && store.getAfter() &&
        loop.isDefinedOutsideOfLoop(store.getAfter()))
      store.getAfterMutable().assign(
          withoutWiderSets(store.getAfter(), aliases));
  });
}

template <FunctionEdit Edit>
static Subject subject() {
  return {impostor("thread-tokens", Edit)};
}

ArrayRef<PlantedFault> fuzz::tokenFaults() {
  static constexpr StringLiteral kPipeline = "thread-tokens";
  static constexpr auto kFaults = std::to_array<PlantedFault>({
      {"tokens-store-ignores-loads", "a store does not wait for loads",
       kPipeline, false, subject<forgetLoads>},
      {"tokens-stale-back-edge",
       "each iteration waits for the token from before the loop", kPipeline,
       false, subject<passStaleOnBackEdge>},
      {"tokens-stale-loop-exit", "a loop's exit passes its initial token",
       kPipeline, false, subject<passStaleOnExit>},
      {"tokens-fresh-root", "one arm of an if yields a fresh root", kPipeline,
       false, subject<yieldFreshRoot>},
      {"tokens-stale-arm", "one arm of an if yields the old token", kPipeline,
       false, subject<yieldOldToken>},
      {"tokens-release-own-set", "a release waits only for its own set",
       kPipeline, false,
       subject<threadAs<Ordering::Release, Ordering::Relaxed>>},
      {"tokens-acquire-dropped", "nothing waits for an acquire", kPipeline,
       false, subject<threadAs<Ordering::Acquire, Ordering::Relaxed>>},
      {"tokens-any-index-injective",
       "any index derived from the counter is taken as injective", kPipeline,
       false, subject<threadTrusting</*IsLinear=*/false>>},
      {"tokens-tile-overlap-ignored",
       "tiles that advance by less than their size are unordered", kPipeline,
       false, subject<threadTrusting</*IsLinear=*/true>>},
      {"tokens-zero-stride-ignored", "a stride is taken never to be zero",
       kPipeline, false, subject<ignoreSelfOverlap>},
      {"tokens-wider-set-forgotten",
       "a parallel store forgets earlier accesses through a wider set",
       kPipeline, false, subject<forgetWiderSets>},
      {"tokens-relaxed-as-acquire", "everything waits for a relaxed atomic",
       kPipeline, true,
       subject<threadAs<Ordering::Relaxed, Ordering::Acquire>>},
  });
  return kFaults;
}
