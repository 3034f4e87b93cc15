// An op whose operands come from outside a loop moves in front of it, if it is
// safe anywhere; or if the loop would have run it anyway, and it gives the same
// result each time.
//
// Upstream's `Pure` trait does not say what is safe: remainders have it,
// although they can divide by zero.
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

/// The ops of a loop that may change memory, filed by the roots that they
/// write, so that a load need not be compared with all of them.
class LoopChanges {
public:
  LoopChanges(Operation *loop, const Effects &effects) : effects(effects) {
    // Whatever follows an op that synchronizes is not the first change.
    fence = findOp(loop, [&](Operation *op) {
      if (effects.synchronizes(op))
        return true;
      for (const Value changed : changedBy(op)) {
        for (const Root root : effects.getAliases().rootsOf(changed))
          positions[root].push_back(writes.size());
        writes.push_back(op);
      }
      return false;
    });
  }

  /// The first op after which `memref` may hold something else.
  Operation *find(Value memref) {
    auto [known, isNew] = changes.try_emplace(memref);
    if (isNew) {
      const size_t first = findWrite(memref);
      known->second = first < writes.size() ? writes[first] : fence;
    }
    return known->second;
  }

private:
  /// Its position in `writes`, or the end of those.
  size_t findWrite(Value memref) const {
    size_t first = writes.size();
    auto search = [&](const auto &candidates) {
      for (const size_t at : candidates)
        if (at >= first || effects.mayWrite(writes[at], memref)) {
          first = std::min(first, at);
          return;
        }
    };
    auto searchRoot = [&](Root root) {
      if (auto found = positions.find(root); found != positions.end())
        search(found->second);
    };
    const AliasSets &aliases = effects.getAliases();
    for (const Root root : aliases.rootsOf(memref))
      if (root == kUniverse)
        search(llvm::seq(writes.size()));
      else
        llvm::for_each(aliases.rootsMeeting(root), searchRoot);
    searchRoot(kUniverse);
    return first;
  }

  const Effects &effects;
  Operation *fence;
  SmallVector<Operation *> writes;
  DenseMap<Root, SmallVector<size_t>> positions;
  DenseMap<Value, Operation *> changes;
};

class Hoister {
public:
  Hoister(const Effects &effects, TripTest runs, Remarks remarks)
      : effects(effects), runs(runs), remarks(remarks) {}

  void hoistFrom(Operation *loop, Block &body) {
    changes.reset();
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
      if (!changes)
        changes.emplace(loop, effects);
      if (Operation *change = changes->find(memref))
        obstacle = Obstacle{change, "may change what it reads"};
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
  /// Of the current loop, once a load has asked.
  std::optional<LoopChanges> changes;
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
