// An op whose operands come from outside a loop moves in front of it, if it is
// safe anywhere; or if the loop would have run it anyway, and it gives the same
// result each time.
#include "passes/scalar/Scalar.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/IndexFacts.h"
#include "passes/analysis/Trips.h"
#include "passes/support/AffineSymbols.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;

bool memproof::surelyRuns(Operation *loop) {
  IndexFacts facts;
  const auto range = CountedRange::of(loop, facts);
  return range && range->leastTrips() > 0;
}

/// The memref that `op` reads, if that is all it does.
static Value loadedBy(Operation *op) {
  if (const auto access = CellAccess::of(op))
    return access->stored ? Value() : Value(access->memref);
  auto access = dyn_cast<tile::AccessOpInterface>(op);
  // A token would tie it to accesses that the text does not show.
  if (isa<tile::LoadOp, tile::WrappedLoadOp, tile::GatherOp>(op) &&
      !access.getAfter())
    return access.getBase();
  return {};
}

namespace {

class Hoister {
public:
  Hoister(const Effects &effects, TripTest runs, Remarks remarks)
      : effects(effects), runs(runs), remarks(remarks) {}

  void hoistFrom(Operation *loop, Block &body) {
    // The test of a `while` runs at least once.
    std::optional<Obstacle> unreached;
    if (!(isa<scf::WhileOp>(loop) ? body.getParent() == &loop->getRegion(0)
                                  : runs(loop)))
      unreached = Obstacle{loop, "may not run"};
    for (Operation &op :
         llvm::make_early_inc_range(body.without_terminator())) {
      if (op.getNumRegions() == 0 && isInvariant(op, loop))
        hoist(&op, loop, unreached);
      // A call or an assertion may not come back.
      if (op.getBlock() == &body && !unreached)
        if (Operation *exit = findOp(&op, [&](Operation *inner) {
              return effects.synchronizes(inner);
            }))
          unreached = Obstacle{exit, "comes first"};
    }
  }

  HoistCounts counts;

private:
  static bool isInvariant(Operation &op, Operation *loop) {
    return llvm::none_of(op.getOperands(), [&](Value operand) {
      return loop->isAncestor(operand.getParentRegion()->getParentOp());
    });
  }

  void hoist(Operation *op, Operation *loop, std::optional<Obstacle> obstacle) {
    const Value memref = loadedBy(op);
    if (isSafeAnywhere(op))
      obstacle.reset();
    else if (!memref && op->getName().getDialectNamespace() != "arith")
      return;
    if (memref && !obstacle) {
      auto [known, isNew] = changes.try_emplace({loop, memref});
      if (isNew)
        known->second = effects.findChange(loop, memref);
      if (known->second)
        obstacle = Obstacle{known->second, "may change what it reads"};
    }
    if (obstacle)
      return remarks.leftAlone(op, "not hoisted", *obstacle);
    op->moveBefore(loop);
    counts.ops += !op->hasTrait<OpTrait::ConstantLike>();
    counts.loads += memref != nullptr;
  }

  const Effects &effects;
  TripTest runs;
  Remarks remarks;
  DenseMap<std::pair<Operation *, Value>, Operation *> changes;
};

} // namespace

HoistCounts memproof::hoistInvariants(FunctionOpInterface function,
                                      const Effects &effects, TripTest runs,
                                      Remarks remarks) {
  Hoister hoister(effects, runs, remarks);
  // Inner loops come first, so an op can leave several.
  function.walk([&](Operation *op) {
    if (isa<scf::ForOp, affine::AffineForOp, scf::WhileOp>(op))
      for (Region &region : op->getRegions())
        hoister.hoistFrom(op, region.front());
  });
  keepSymbolsValid(function);
  return hoister.counts;
}
