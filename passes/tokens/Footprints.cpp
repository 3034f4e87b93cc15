#include "passes/tokens/Footprints.h"

#include "passes/analysis/Sharing.h"
#include "passes/support/Sizes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace memproof;

using Indices = SmallVector<LinearIndex, 2>;

/// Whether the result of `op` has the indices of its ranked operand.
static bool keepsIndices(Operation *op) {
  return isa<memref::CastOp, memref::AssumeAlignmentOp>(op) &&
         isa<MemRefType>(op->getOperand(0).getType());
}

static LinearIndex sizeOf(int64_t size) {
  return ShapedType::isDynamic(size) ? LinearIndex()
                                     : LinearIndex::constant(size);
}

/// The row-major position of `indices` in `shape`.
static LinearIndex linearize(ArrayRef<LinearIndex> indices,
                             ArrayRef<int64_t> shape) {
  LinearIndex position = LinearIndex::constant(0);
  for (auto [index, size] : llvm::zip_equal(indices, shape))
    position = position * sizeOf(size) + index;
  return position;
}

namespace {

/// The indices of an access, in the furthest memref that they can be followed
/// to. Their terms are those of LinearIndex::of for `loop`.
class Footprint {
public:
  Footprint(tile::AccessOpInterface access, Operation *loop);

  Value anchor;
  Indices indices;

private:
  template <typename OpT>
  Indices ofRectangle(OpT op) const;
  LinearIndex read(OpFoldResult index) const;
  void clamp();
  std::optional<Indices> inSource(Operation *view) const;
  std::optional<Indices> inSource(memref::SubViewOp view) const;
  Indices inSource(memref::CollapseShapeOp view) const;

  Operation *loop;
};

} // namespace

LinearIndex Footprint::read(OpFoldResult index) const {
  if (auto value = dyn_cast<Value>(index))
    return LinearIndex::of(value, loop);
  return LinearIndex::constant(*getConstantIntValue(index));
}

template <typename OpT>
Indices Footprint::ofRectangle(OpT op) const {
  Indices rectangle;
  for (auto [dim, offset] : llvm::enumerate(op.getOffsets())) {
    int64_t lanes = op.getTile().getType().getDimSize(dim);
    if (!op.getExtents().empty())
      lanes = std::min(lanes, boundsOf(op.getExtents()[dim]).last);
    rectangle.push_back(
        read(offset) +
        LinearIndex::within({0, std::max<int64_t>(lanes, 1) - 1}));
  }
  return rectangle;
}

/// An index outside its own dimension is undefined.
void Footprint::clamp() {
  for (auto [index, size] : llvm::zip_equal(
           indices, cast<MemRefType>(anchor.getType()).getShape())) {
    const Span valid{0, ShapedType::isDynamic(size) ? INT64_MAX : size - 1};
    if (index.terms.empty() && size != 0 && index.rest.meets(valid))
      index.rest = index.rest.intersect(valid);
  }
}

std::optional<Indices> Footprint::inSource(memref::SubViewOp view) const {
  // It may mistake one unit dimension for another, but both have the index 0.
  const auto dropped = computeRankReductionMask(view.getStaticSizes(),
                                                view.getType().getShape());
  if (!dropped)
    return std::nullopt;
  Indices outer;
  const LinearIndex *inner = indices.begin();
  for (auto [dim, offset, stride] :
       llvm::enumerate(view.getMixedOffsets(), view.getMixedStrides()))
    outer.push_back(dropped->contains(dim)
                        ? read(offset)
                        : read(offset) + *inner++ * read(stride));
  return outer;
}

/// Bounds the outermost dimension of each group, and leaves the others open.
Indices Footprint::inSource(memref::CollapseShapeOp view) const {
  const ArrayRef<int64_t> shape = view.getSrcType().getShape();
  Indices outer(shape.size());
  for (auto [index, group] :
       llvm::zip(indices, view.getReassociationIndices())) {
    LinearIndex cells = LinearIndex::constant(1);
    for (const int64_t dim : llvm::drop_begin(group))
      cells = cells * sizeOf(shape[dim]);
    if (const int64_t row = cells.asConstant().value_or(0); row > 0)
      outer[group.front()].rest = {index.rest.first / row,
                                   index.rest.last / row};
  }
  return outer;
}

std::optional<Indices> Footprint::inSource(Operation *view) const {
  const auto type = cast<MemRefType>(anchor.getType());
  if (keepsIndices(view))
    return indices;
  if (auto subview = dyn_cast<memref::SubViewOp>(view))
    return inSource(subview);
  // It would lose the terms.
  if (auto collapse = dyn_cast<memref::CollapseShapeOp>(view);
      collapse && !loop &&
      memref::CollapseShapeOp::isGuaranteedCollapsible(
          collapse.getSrcType(), collapse.getReassociationIndices()))
    return inSource(collapse);
  if (auto expand = dyn_cast<memref::ExpandShapeOp>(view))
    return llvm::map_to_vector<2>(
        expand.getReassociationIndices(), [&](ArrayRef<int64_t> group) {
          return linearize(ArrayRef(indices).slice(group[0], group.size()),
                           type.getShape().slice(group[0], group.size()));
        });
  if (auto transpose = dyn_cast<memref::TransposeOp>(view)) {
    Indices outer(indices.size());
    for (auto [dim, index] : llvm::enumerate(indices))
      outer[transpose.getPermutation().getDimPosition(dim)] = index;
    return outer;
  }
  // Likewise a view, whose own cells are distinct already.
  auto bytes = dyn_cast<memref::ViewOp>(view);
  const auto element =
      static_cast<int64_t>(elementBytes(type.getElementType()).value_or(0));
  if (!bytes || loop || element == 0)
    return std::nullopt;
  return Indices{linearize(indices, type.getShape()) * sizeOf(element) +
                 LinearIndex::within({0, element - 1}) +
                 read(bytes.getByteShift())};
}

Footprint::Footprint(tile::AccessOpInterface access, Operation *loop)
    : anchor(access.getBase()), loop(loop) {
  indices =
      TypeSwitch<Operation *, Indices>(access)
          .Case<tile::LoadOp, tile::StoreOp>(
              [&](auto op) { return ofRectangle(op); })
          .Case<tile::GatherOp, tile::ScatterOp, tile::AtomicRMWOp,
                tile::AtomicCASOp>([&](auto op) {
            return llvm::map_to_vector<2>(
                op.getIndices(), [&](Value lanes) { return read(lanes); });
          })
          .Default(Indices(access.getBase().getType().getRank()));

  constexpr unsigned kLongestChain = 16;
  for (unsigned step = 0; step < kLongestChain; ++step) {
    clamp();
    Operation *view = anchor.getDefiningOp();
    std::optional<Indices> outer = view ? inSource(view) : std::nullopt;
    if (!outer)
      break;
    indices = std::move(*outer);
    anchor = view->getOperand(0);
    // It may reach past the end of its source, so no further step holds.
    if (isa<memref::ViewOp>(view))
      break;
  }
}

Footprints::Footprints(FunctionOpInterface function, const AliasSets &aliases)
    : function(function), aliases(aliases) {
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
            return promised.areDistinct(aliases.valueOf(root));
          }));
}

Box Footprints::boxOf(tile::AccessOpInterface access) const {
  const Footprint footprint(access, nullptr);
  if (!isWholeRoot(footprint.anchor) || !hasDistinctCells(footprint.anchor))
    return {};
  return llvm::map_to_vector<2>(
      footprint.indices, [](const LinearIndex &index) { return index.rest; });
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

/// Whether `index` has other values in each iteration of `loop`. If it
/// `isAlwaysInBounds`, it cannot wrap around from one to the next.
static bool advances(const LinearIndex &index, scf::ForOp loop,
                     bool isAlwaysInBounds) {
  constexpr uint64_t kHalfway = uint64_t{1} << 62;
  const Value counter = loop.getInductionVar();
  const uint64_t factor = llvm::AbsoluteValue(index.factorOf(counter));
  const uint64_t width = index.rest.width();
  if (factor == 0 || loop.getUnsignedCmp())
    return false;
  // A step that is not positive is undefined.
  const Span step = boundsOf(loop.getStep()).intersect({1, INT64_MAX});
  auto reach = [&](uint64_t distance) {
    return llvm::SaturatingMultiplyAdd(factor, distance, width);
  };
  return llvm::SaturatingMultiply<uint64_t>(factor, step.first) > width &&
         (reach(boundsOf(counter).width()) < UINT64_MAX ||
          (isAlwaysInBounds && reach(step.last) < kHalfway));
}

std::optional<Obstacle> Footprints::findCarriedOverlap(
    scf::ForOp loop, ArrayRef<tile::AccessOpInterface> accesses) const {
  const tile::AccessOpInterface first = accesses.front();
  Footprint all(first, loop);
  const bool isInvariant = loop.isDefinedOutsideOfLoop(all.anchor);
  const bool isFresh = !isInvariant &&
                       all.anchor.getDefiningOp<memref::AllocOp>() &&
                       !isSharedAllocation(all.anchor.getDefiningOp());
  if (!isInvariant && !isFresh)
    return Obstacle{first, "has a memref that changes in the loop"};
  if (!hasDistinctCells(all.anchor) && !isFresh)
    return Obstacle{first, "has a memref whose cells may coincide"};

  bool isAlwaysInBounds = false;
  for (const tile::AccessOpInterface access : accesses) {
    const Footprint own(access, loop);
    if (own.anchor != all.anchor)
      return Obstacle{access, "may touch the same memory"};
    for (auto [index, other] : llvm::zip_equal(all.indices, own.indices))
      index = index.hasTermsOf(other)
                  ? LinearIndex{index.terms, index.rest.hull(other.rest)}
                  : LinearIndex();
    isAlwaysInBounds |= runsInEveryTrip(access, loop);
    if (!isFresh && llvm::none_of(all.indices, [&](const LinearIndex &index) {
          return advances(index, loop, /*isAlwaysInBounds=*/true);
        }))
      return Obstacle{access, "may touch a cell of another iteration"};
  }
  if (!isFresh && llvm::none_of(all.indices, [&](const LinearIndex &index) {
        return advances(index, loop, isAlwaysInBounds);
      }))
    return Obstacle{first, "has an index that may wrap around"};
  return std::nullopt;
}
