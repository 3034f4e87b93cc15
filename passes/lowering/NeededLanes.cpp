// A tile that is only stored under one extent, in its own block, is computed
// only within that extent. No padding is then read, so copy-to-subview can drop
// the copies of its loads.
#include "passes/lowering/NeededLanes.h"

#include "ir/tile/TileOps.h"
#include "passes/lowering/Lowerable.h"

#include "mlir/IR/Dominance.h"

using namespace mlir;
using namespace memproof;

/// The extents outside which `user` ignores its tiles; none if it needs all.
static ValueRange extentsOf(Operation *user, const NeededLanes &needed) {
  if (auto store = dyn_cast<tile::StoreOp>(user))
    return store.getExtents();
  if (auto store = dyn_cast<tile::WrappedStoreOp>(user))
    return store.getExtents();
  return needed.lookup(user);
}

NeededLanes memproof::findNeededLanes(ArrayRef<Operation *> ops) {
  const DominanceInfo dominance;
  NeededLanes needed;
  for (Operation *op : llvm::reverse(ops)) {
    if (!isElementwise(op) || op->use_empty())
      continue;
    const ValueRange extents = extentsOf(*op->user_begin(), needed);
    // A store in the same block surely runs, so its extents are not poison.
    auto agrees = [&](Operation *user) {
      return user->getBlock() == op->getBlock() &&
             llvm::equal(extentsOf(user, needed), extents);
    };
    auto isKnown = [&](Value extent) {
      return dominance.properlyDominates(extent, op);
    };
    if (!extents.empty() && llvm::all_of(op->getUsers(), agrees) &&
        llvm::all_of(extents, isKnown))
      needed.try_emplace(op, extents);
  }
  return needed;
}
