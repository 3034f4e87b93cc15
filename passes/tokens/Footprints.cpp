// When the iterations of a loop are apart.
//
// The iterations of an `scf.for` cannot meet on a buffer if all its accesses go
// through one memref and its views, and in some dimension their indices are the
// same multiple of the induction variable, plus the same invariants, plus a
// bounded term that fits in one step. With tiles of 4 lanes, that holds for `16
// * i + 4 * j` if an inner j stays below 4, but not for `2 * i`.
#include "passes/tokens/Footprints.h"

#include "passes/analysis/Progression.h"
#include "passes/analysis/Sharing.h"
#include "passes/analysis/TileCells.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace memproof;

Footprints::Footprints(FunctionOpInterface function, const AliasSets &aliases,
                       const Callers &callers)
    : aliases(aliases), callers(callers) {
  SmallVector<Value> pending;
  function->walk([&](Operation *op) {
    if (isa<ViewLikeOpInterface, memref::TransposeOp>(op) && !keepsIndices(op))
      llvm::append_range(pending, op->getResults());
  });
  while (!pending.empty())
    if (const Value next = pending.pop_back_val();
        reindexed.insert(next).second)
      for (OpOperand &use : next.getUses())
        llvm::append_range(pending, forwardedTo(use));
}

/// Whether `memref` is one of its roots, and so is indexed as that is.
bool Footprints::isWholeRoot(Value memref) const {
  return !reindexed.contains(memref) &&
         !llvm::is_contained(aliases.rootsOf(memref), kUniverse);
}

bool Footprints::hasDistinctCells(Value memref) const {
  return hasNestedStrides(cast<MemRefType>(memref.getType())) ||
         (isWholeRoot(memref) &&
          llvm::all_of(aliases.rootsOf(memref), [&](Root root) {
            return isPromisedDistinctCells(aliases.valueOf(root), callers);
          }));
}

Box Footprints::boxOf(tile::AccessOpInterface access) const {
  const TileCells cells = TileCells::asRanges(access, facts);
  if (!isWholeRoot(cells.base) || !hasDistinctCells(cells.base))
    return {};
  return llvm::map_to_vector<2>(cells.spans, [](const Cells::Span &span) {
    return Span{span.lanes.getSignedMin().getSExtValue(),
                span.lanes.getSignedMax().getSExtValue()};
  });
}

/// Whether `access` touches a cell in every iteration of `loop`.
static bool runsInEveryTrip(tile::AccessOpInterface access, scf::ForOp loop) {
  return access->getParentOp() == loop &&
         TypeSwitch<Operation *, bool>(access)
             .Case<tile::LoadOp, tile::StoreOp>([](auto op) {
               return op.getExtents().empty() &&
                      op.getTile().getType().getNumElements() > 0;
             })
             .Default(false);
}

namespace {

/// The indices of some accesses in one dimension of their memref.
struct Sweep {
  Progression indices;
  /// In every iteration, one of them lies between 0 and this.
  std::optional<uint64_t> limit;
};

} // namespace

/// The largest index that `span` can have in a dimension of `size`.
static uint64_t limitOf(const Cells::Span &span, int64_t size,
                        IndexFacts &facts) {
  const int64_t last = rangeOf(span, facts).getSignedMax().getSExtValue();
  return std::max<int64_t>(
      ShapedType::isDynamic(size) ? last : std::min(last, size - 1), 0);
}

std::optional<Obstacle> Footprints::findCarriedOverlap(
    scf::ForOp loop, ArrayRef<tile::AccessOpInterface> accesses) const {
  if (const SmallVector<Induction> counter = facts.inductionsOf(loop);
      !counter.empty() && counter[0].last <= counter[0].first)
    return std::nullopt;
  auto cellsOf = [&](tile::AccessOpInterface access) {
    return TileCells::withTerms(access, facts, [&](const Cells::Span &span) {
      return !span.first.terms.empty() &&
             !Progression::of(span, loop, facts).isJustBounded();
    });
  };
  const tile::AccessOpInterface first = accesses.front();
  TileCells cells = cellsOf(first);
  const TypedValue<MemRefType> base = cells.base;
  const bool isInvariant = loop.isDefinedOutsideOfLoop(base);
  const bool isFresh = !isInvariant && base.getDefiningOp<memref::AllocOp>() &&
                       !isSharedAllocation(base.getDefiningOp());
  if (!isInvariant && !isFresh)
    return Obstacle{first, "has a memref that changes in the loop"};
  if (!isFresh && !hasDistinctCells(base))
    return Obstacle{first, "has a memref whose cells may coincide"};

  auto advances = [&](const Sweep &sweep) {
    return sweep.indices.advances(loop, facts);
  };
  SmallVector<Sweep, 2> sweeps(cells.spans.size());
  for (auto [position, access] : llvm::enumerate(accesses)) {
    if (position != 0)
      cells = cellsOf(access);
    if (cells.base != base)
      return Obstacle{access, "may touch the same memory"};
    if (isFresh)
      continue;
    for (auto [sweep, span, size] :
         llvm::zip_equal(sweeps, cells.spans, base.getType().getShape())) {
      const Progression own = Progression::of(span, loop, facts);
      sweep.indices = position == 0 ? own : sweep.indices.hull(own);
      if (runsInEveryTrip(access, loop))
        sweep.limit = std::min(sweep.limit.value_or(UINT64_MAX),
                               limitOf(span, size, facts));
    }
    if (llvm::none_of(sweeps, advances))
      return Obstacle{access, "may touch a cell of another iteration"};
  }
  if (!isFresh && llvm::none_of(sweeps, [&](const Sweep &sweep) {
        return advances(sweep) &&
               !sweep.indices.mayWrapAround(loop, facts, sweep.limit);
      }))
    return Obstacle{first, "has an index that may wrap around"};
  return std::nullopt;
}
