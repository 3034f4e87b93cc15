// Decides which tiles are promoted, and where they are filled.
//
// A tile is filled as far out as it can be. If that takes too much memory, or
// its indices have no bounds there, it moves into a loop or a branch that all
// threads run alike. A tile that is only read needs that nothing in the launch
// writes its memory. One that is written must be the launch's only way to that
// memory, and be apart from the tiles of all other blocks.
//
// A tile is promoted if it serves more accesses than it has cells, or twice as
// many if it is written. Its box may hold cells that the kernel never touches,
// so these must surely exist, and no other thread may own them. A function with
// tokens, releases or acquires is left alone, since the copy in could precede
// an acquire, and the copy back could follow a release.
#include "passes/promotion/Promote.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/Trips.h"
#include "passes/promotion/Staging.h"
#include "passes/promotion/StripMine.h"
#include "passes/support/Sizes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace memproof;

/// An op that orders memory, or that waits for a token.
static Operation *findOrdering(FunctionOpInterface function) {
  return findOp(function, [](Operation *op) {
    auto access = dyn_cast<tile::AccessOpInterface>(op);
    return ordersMemory(op) || (access && access.getAfter());
  });
}

/// What keeps everything in the launch from being promoted. `ordering` is that
/// of its function.
static std::optional<Obstacle> findObstacle(BlockScope &scope,
                                            FunctionOpInterface function,
                                            Operation *ordering,
                                            Surroundings &around) {
  Operation *launch = scope.launch;
  if (scope.threads() == 0)
    return Obstacle{launch, "has no constant block size"};
  if (!launch->getRegion(0).hasOneBlock())
    return Obstacle{launch, "has unstructured branches"};
  if (Operation *op = around.findCompany(launch, function))
    return Obstacle{op, "may run something else at the same time"};
  if (ordering)
    return Obstacle{ordering, "orders memory"};
  const bool mayWait = findOp(launch, llvm::IsaPred<scf::WhileOp>) != nullptr;
  std::optional<Obstacle> found;
  findOp(launch, [&](Operation *op) {
    if (isa<gpu::BarrierOp>(op)) {
      if (!scope.runsUniformly(op->getBlock()))
        found = {op, "may not be reached by all threads alike"};
    } else if (isAtomic(op)) {
      if (mayWait)
        found = {op, "may be waited for, which a new barrier could hold up"};
    } else if (op != launch && isa<gpu::LaunchOp>(op)) {
      found = {op, "has threads and ids of its own"};
    } else if (op != launch && isFence(op)) {
      found = {op, "has unknown effects"};
    }
    return found.has_value();
  });
  return found;
}

namespace {

class Planner {
public:
  Planner(BlockScope &scope, const Effects &effects, Surroundings &around,
          uint64_t budget)
      : scope(scope), effects(effects), around(around),
        room(budget - std::min(budget, scope.workgroupBytes())) {
    collect();
    place(llvm::to_vector_of<const IndexedAccess *>(
              llvm::make_pointer_range(accesses)),
          &scope.body);
    while (usedBytes() > room) {
      const auto largest =
          std::ranges::max_element(tiles, {}, &SharedTile::bytes);
      const SharedTile tile = std::move(*largest);
      tiles.erase(largest);
      moveInward(tile, "needs more shared memory than the budget leaves");
    }
  }

  ~Planner() {
    for (Operation *op : helpers)
      if (op->use_empty())
        op->erase();
  }

  /// The loops that refill a tile in every trip, and in how many trips they
  /// could instead.
  SmallVector<std::pair<scf::ForOp, int64_t>> findStrips() {
    llvm::SetVector<Operation *> loops;
    uint64_t refilled = 0;
    for (const SharedTile &tile : tiles)
      if (auto loop = dyn_cast<scf::ForOp>(tile.level->getParentOp());
          loop && canStripMine(loop) &&
          llvm::any_of(tile.origin, [&](const Linear &index) {
            return index.factorOf(loop.getInductionVar()) != 0;
          })) {
        loops.insert(loop);
        refilled += tile.bytes();
      }
    SmallVector<std::pair<scf::ForOp, int64_t>> strips;
    for (Operation *loop : loops) {
      const CountedRange range = *CountedRange::of(loop, scope.facts);
      // The last, shorter strip has buffers of its own.
      uint64_t trips = (room - usedBytes() + refilled) / (2 * refilled);
      // Where the length is unknown, one round of the threads is enough.
      if (!range.isConstant())
        trips = std::min<uint64_t>(
            {trips, 32, static_cast<uint64_t>(scope.threads())});
      trips = llvm::bit_floor(std::min<uint64_t>(trips, 1 << 20));
      if (trips > 1 && trips < range.mostTrips() &&
          llvm::none_of(
              loops,
              [&](Operation *other) { return loop->isProperAncestor(other); }))
        strips.emplace_back(cast<scf::ForOp>(loop), trips);
    }
    return strips;
  }

  std::vector<SharedTile> tiles;
  SmallVector<std::pair<Operation *, Obstacle>> refusals;

private:
  uint64_t usedBytes() const {
    uint64_t bytes = 0;
    for (const SharedTile &tile : tiles)
      bytes = llvm::SaturatingAdd(bytes, tile.bytes());
    return bytes;
  }

  void refuse(const IndexedAccess &access, const Obstacle &obstacle) {
    if (!access.access.stored)
      refusals.emplace_back(access.access.op, obstacle);
  }

  void collect() {
    CellFinder finder(scope.facts, around.callers);
    scope.body.walk([&](Operation *op) {
      const std::optional<CellAccess> access = CellAccess::of(op);
      if (!access ||
          !isGlobalSpace(access->memref.getType().getMemorySpace()) ||
          !elementBytes(access->memref.getType().getElementType()))
        return;
      IndexedAccess indexed{*access, finder.placementOf(access->memref), {}};
      const Value base = indexed.placement.base;
      if (!scope.isOutside(base) && !base.getDefiningOp<memref::GetGlobalOp>())
        return refuse(indexed, {op, "has a memref that is made in the launch"});
      for (const AffineExpr expr : access->map.getResults())
        indexed.indices.push_back(indexOf(*access, expr));
      accesses.push_back(std::move(indexed));
    });
  }

  Linear indexOf(const CellAccess &access, AffineExpr expr) {
    const unsigned dims = access.map.getNumDims();
    if (auto sum = scope.facts.linearOf(expr, access.operands, dims))
      return *sum;
    if (auto sum = cast<AffineBinaryOpExpr>(expr);
        expr.getKind() == AffineExprKind::Add)
      return indexOf(access, sum.getLHS()).add(indexOf(access, sum.getRHS()));
    AffineMap map = AffineMap::get(dims, access.map.getNumSymbols(), expr);
    // Without the operands that it does not use, it may be the same in all
    // threads.
    SmallVector<Value> operands;
    const llvm::SmallBitVector unused = getUnusedDimsBitVector(map);
    for (auto [at, operand] : llvm::enumerate(access.operands))
      if (at >= dims || !unused[at])
        operands.push_back(operand);
    OpBuilder b(access.op);
    helpers.push_back(affine::AffineApplyOp::create(
        b, access.op->getLoc(), compressUnusedDims(map), operands));
    return {0, {{helpers.back()->getResult(0), 1}}};
  }

  std::optional<Obstacle> findHazard(const SharedTile &tile) {
    Operation *first = tile.members.front().access->access.op;
    if (Operation *other = findOp(scope.launch, [&](Operation *op) {
          if (!tile.isWritten)
            return effects.mayWrite(op, tile.base);
          return (effects.mayWrite(op, tile.base) ||
                  effects.mayRead(op, tile.base)) &&
                 llvm::none_of(tile.members, [&](const auto &member) {
                   return member.access->access.op == op;
                 });
        }))
      return Obstacle{other,
                      "may touch the same memory, and one of them writes"};
    if (!tile.isTouchedWhole &&
        !(around.isWhollyThere(tile.base, scope.launch, effects) &&
          around.getsOnlyInputs(
              scope.body.getParent()->getParentOfType<FunctionOpInterface>(),
              effects)))
      return Obstacle{first, "has a memref whose other cells may not exist"};
    // A caller or a callee may have handed the other cells to another thread.
    if (!tile.isTouchedWhole)
      if (Operation *op = around.findOrdering())
        return Obstacle{op, "orders memory"};
    if (!tile.isWritten)
      return std::nullopt;
    if (tile.level != &scope.body || !isPrivateToBlock(tile, scope))
      return Obstacle{first,
                      "is in a written tile that another block may share"};
    if (!hasNestedStrides(tile.base.getType()) &&
        !isPromisedDistinctCells(tile.base, around.callers))
      return Obstacle{first, "has a memref whose cells may coincide"};
    return std::nullopt;
  }

  void place(ArrayRef<const IndexedAccess *> candidates, Block *level) {
    TileSearch search = findTiles(candidates, level, scope);
    for (SharedTile &tile : search.tiles) {
      if (tile.accesses / (tile.isWritten ? 2 : 1) <= tile.cells()) {
        moveInward(tile, "reads cells that the block does not reuse");
      } else if (const std::optional<Obstacle> hazard = findHazard(tile)) {
        for (const SharedTile::Member &member : tile.members)
          refuse(*member.access, *hazard);
      } else {
        tiles.push_back(std::move(tile));
      }
    }
    moveInward(search.unbounded, level, "has an index with no small bounds");
  }

  void moveInward(const SharedTile &tile, StringLiteral reason) {
    const auto members = llvm::map_to_vector(
        tile.members, [](const auto &member) { return member.access; });
    // Only the outermost level is ever copied back.
    moveInward(members, tile.isWritten ? nullptr : tile.level, reason);
  }

  void moveInward(ArrayRef<const IndexedAccess *> candidates, Block *level,
                  StringLiteral reason) {
    llvm::MapVector<Block *, SmallVector<const IndexedAccess *>> inner;
    for (const IndexedAccess *access : candidates) {
      Block *next = access->access.op->getBlock();
      while (level && next != level && next->getParentOp()->getBlock() != level)
        next = next->getParentOp()->getBlock();
      if (level && next != level && scope.runsUniformly(next))
        inner[next].push_back(access);
      else
        refuse(*access, {access->access.op, reason});
    }
    for (const auto &[block, group] : inner)
      place(group, block);
  }

  BlockScope &scope;
  const Effects &effects;
  Surroundings &around;
  const uint64_t room;
  std::vector<IndexedAccess> accesses;
  /// They give a value to the indices that are not linear.
  SmallVector<Operation *> helpers;
};

} // namespace

static void promoteIn(Operation *launch, const Effects &effects,
                      Surroundings &around, uint64_t budget, Remarks remarks,
                      PromotionCounts &counts) {
  BlockScope scope(launch);
  {
    const Planner plan(scope, effects, around, budget);
    for (const auto &[op, obstacle] : plan.refusals)
      remarks.leftAlone(op, "not promoted", obstacle);
    if (plan.tiles.empty())
      return;
    for (const SharedTile &tile : plan.tiles) {
      ++counts.tiles;
      counts.bytes += tile.bytes();
      counts.refilled += isa<LoopLikeOpInterface>(tile.level->getParentOp());
      counts.written += tile.isWritten;
    }
    stageTiles(plan.tiles, scope);
  }
  // The old addresses.
  eraseUnusedSafeOps(launch);
}

PromotionCounts memproof::promoteToShared(FunctionOpInterface function,
                                          const Effects &effects,
                                          Surroundings &around, uint64_t budget,
                                          Remarks remarks) {
  SmallVector<Operation *> launches;
  function->walk([&](Operation *op) {
    auto kernel = dyn_cast<gpu::GPUFuncOp>(op);
    if (isa<gpu::LaunchOp>(op) || (kernel && kernel.isKernel()))
      launches.push_back(op);
  });
  if (launches.empty())
    return {};

  Operation *ordering = findOrdering(function);
  SmallVector<Operation *> eligible;
  SmallVector<std::pair<scf::ForOp, int64_t>> strips;
  DenseSet<Operation *> stripMined;
  for (Operation *launch : launches) {
    BlockScope scope(launch);
    if (const auto obstacle = findObstacle(scope, function, ordering, around)) {
      remarks.leftAlone(launch, "nothing promoted", *obstacle);
      continue;
    }
    eligible.push_back(launch);
    const auto own = Planner(scope, effects, around, budget).findStrips();
    if (!own.empty())
      stripMined.insert(launch);
    strips.append(own);
  }
  for (auto [loop, trips] : strips)
    stripMine(loop, trips);

  // The copies of a loop have views that the old alias sets do not know.
  std::optional<AliasSets> aliases;
  if (!strips.empty())
    aliases.emplace(function);
  PromotionCounts counts;
  for (Operation *launch : eligible)
    if (aliases && stripMined.contains(launch))
      promoteIn(launch, Effects(*aliases), around, budget, remarks, counts);
    else
      promoteIn(launch, effects, around, budget, remarks, counts);
  return counts;
}
