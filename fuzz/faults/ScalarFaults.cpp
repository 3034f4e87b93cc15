// Faults in the scalar passes, as effects that overlook something, and as edits
// of a pass's input or output.

#include "fuzz/faults/Planting.h"
#include "passes/scalar/Scalar.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

namespace {

struct NoBarriers : Effects {
  using Effects::Effects;
  bool synchronizes(Operation *op) const override {
    return !isa<gpu::BarrierOp>(op) && Effects::synchronizes(op);
  }
};

struct EveryOpSynchronizes : Effects {
  using Effects::Effects;
  bool synchronizes(Operation * /*op*/) const override { return true; }
};

} // namespace

static bool alwaysRuns(Operation * /*loop*/) { return true; }

template <typename EffectsT, auto Runs = surelyRuns>
static void hoistWith(FunctionOpInterface function) {
  const AliasSets aliases(function);
  hoistInvariants(function, EffectsT(aliases), Runs, Remarks());
}

static void bumpEarly(FunctionOpInterface function) {
  reduceStrength(function, Remarks());
  function.walk([](scf::ForOp loop) {
    for (auto [carried, next] :
         llvm::zip(loop.getRegionIterArgs(), loop.getYieldedValues()))
      if (auto bump = next.getDefiningOp<arith::AddIOp>();
          bump && carried.getType().isIndex() && bump.getLhs() == carried &&
          loop.isDefinedOutsideOfLoop(bump.getRhs())) {
        bump->moveBefore(&loop.getBody()->front());
        carried.replaceAllUsesExcept(bump, bump);
      }
  });
}

static void removeSeenStores(FunctionOpInterface function) {
  const AliasSets aliases(function);
  removeDeadCode(function, SameValueOnly(aliases), Remarks());
}

static void dropLastTrip(FunctionOpInterface function) {
  function.walk([](scf::ForOp loop) {
    if (!loop.getStaticTripCount())
      return;
    OpBuilder b(loop);
    loop.setUpperBound(b.createOrFold<arith::SubIOp>(
        loop.getLoc(), loop.getUpperBound(), loop.getStep()));
  });
  unrollLoops(function, {}, Remarks());
}

static void forwardStaleValues(FunctionOpInterface function) {
  const AliasSets aliases(function);
  foldConstants(function, SameValueOnly(aliases), /*makesDisplacements=*/false);
}

ArrayRef<PlantedFault> fuzz::scalarFaults() {
  static constexpr StringLiteral kHoist = "hoist-invariants";
  static constexpr auto kFaults = std::to_array<PlantedFault>({
      {"hoist-over-aliasing-store",
       "a load is hoisted over a store to an alias", kHoist, false,
       [] { return Subject{impostor(kHoist, hoistWith<SameValueOnly>)}; }},
      {"hoist-over-barrier", "a load is hoisted over a barrier", kHoist, false,
       [] { return Subject{impostor(kHoist, hoistWith<NoBarriers>)}; }},
      {"hoist-from-empty-loop", "an op is hoisted from a loop that may not run",
       kHoist, false,
       [] {
         return Subject{impostor(kHoist, hoistWith<Effects, alwaysRuns>)};
       }},
      {"hoist-timid", "no load is hoisted", kHoist, true,
       [] {
         return Subject{impostor(kHoist, hoistWith<EveryOpSynchronizes>)};
       }},
      {"strength-early-bump", "the bump comes before its use",
       "reduce-strength", false,
       [] { return Subject{impostor("reduce-strength", bumpEarly)}; }},
      {"dead-store-seen-by-alias",
       "a store that is read through an alias is taken as dead",
       "remove-dead-code", false,
       [] { return Subject{impostor("remove-dead-code", removeSeenStores)}; }},
      {"unroll-drops-last-trip", "the last trip is dropped", "unroll-loops",
       false, [] { return Subject{impostor("unroll-loops", dropLastTrip)}; }},
      {"fold-stale-value", "a value is reused after a store to an alias",
       "fold-constants", false,
       [] { return Subject{impostor("fold-constants", forwardStaleValues)}; }},
  });
  return kFaults;
}
