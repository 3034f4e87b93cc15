#include "passes/analysis/TileCells.h"

#include "passes/analysis/Ranges.h"
#include "passes/support/Sizes.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace memproof;
using llvm::ConstantRange;
using Spans = SmallVector<Cells::Span, 2>;

ConstantRange memproof::rangeOf(const Cells::Span &span, IndexFacts &facts) {
  // Most offsets are constant, and a shift is much quicker than a sum.
  if (span.first.terms.empty())
    return span.lanes.subtract(APInt(64, -span.first.constant));
  return facts.rangeOf(span.first).add(span.lanes);
}

static Cells::Span anyIndex() { return {{}, ConstantRange::getFull(64)}; }

template <typename OpT>
static Spans rectangleOf(OpT op, IndexFacts &facts) {
  Spans rectangle;
  for (auto [dim, offset] : llvm::enumerate(op.getOffsets())) {
    int64_t lanes = op.getTile().getType().getDimSize(dim);
    if (!op.getExtents().empty())
      lanes = std::min(lanes, facts.rangeOf(Value(op.getExtents()[dim]))
                                  .getSignedMax()
                                  .getSExtValue());
    rectangle.push_back({facts.linearOf(Value(offset)),
                         indicesBetween(0, std::max<int64_t>(lanes, 1) - 1)});
  }
  return rectangle;
}

static Spans indicesOf(tile::AccessOpInterface access, IndexFacts &facts) {
  return TypeSwitch<Operation *, Spans>(access)
      .Case<tile::LoadOp, tile::StoreOp>(
          [&](auto op) { return rectangleOf(op, facts); })
      .Case<tile::GatherOp, tile::ScatterOp, tile::AtomicRMWOp,
            tile::AtomicCASOp, tile::AtomicLoadOp, tile::AtomicStoreOp>(
          [&](auto op) {
            return llvm::map_to_vector<2>(op.getIndices(), [&](Value lanes) {
              return Cells::Span{lanes.getType().isIndex()
                                     ? facts.linearOf(lanes)
                                     : Linear{0, {{lanes, 1}}},
                                 justIndex(0)};
            });
          })
      .Default([&](Operation *) {
        return Spans(access.getBase().getType().getRank(), anyIndex());
      });
}

/// An index outside its own dimension is undefined.
static void clamp(Cells::Span &span, int64_t size, IndexFacts &facts) {
  const ConstantRange range = rangeOf(span, facts);
  const int64_t first =
      std::max<int64_t>(range.getSignedMin().getSExtValue(), 0);
  const int64_t last =
      std::min(range.getSignedMax().getSExtValue(),
               ShapedType::isDynamic(size) ? INT64_MAX : size - 1);
  span.first.constant = 0;
  span.first.terms.clear();
  span.lanes = first <= last ? indicesBetween(first, last) : range;
}

static Spans inBase(const Spans &spans, const Placement &view) {
  Spans outer;
  for (const Linear &origin : view.origin)
    outer.push_back({origin, justIndex(0)});
  for (auto [span, axis] : llvm::zip_equal(spans, view.axes)) {
    auto &[first, lanes] = outer[axis.dim];
    first.add(span.first, axis.step);
    lanes = lanes.add(span.lanes.multiply(justIndex(axis.step)));
  }
  for (const unsigned dim : view.unknownDims)
    outer[dim] = anyIndex();
  return outer;
}

/// Bounds the outermost dimension of each group, and leaves the others open.
static Spans uncollapse(const Spans &ranges, memref::CollapseShapeOp view) {
  const ArrayRef<int64_t> shape = view.getSrcType().getShape();
  Spans outer(shape.size(), anyIndex());
  for (auto [range, group] :
       llvm::zip(ranges, view.getReassociationIndices())) {
    int64_t row = 1;
    for (const int64_t dim : llvm::drop_begin(group))
      if (ShapedType::isDynamic(shape[dim]) ||
          llvm::MulOverflow(row, shape[dim], row))
        row = 0;
    if (row > 0)
      outer[group.front()].lanes = range.lanes.udiv(justIndex(row));
  }
  return outer;
}

static Cells::Span bytesOf(const Spans &ranges, memref::ViewOp view,
                           IndexFacts &facts) {
  const MemRefType type = view.getType();
  const uint64_t element = elementBytes(type.getElementType()).value_or(0);
  if (element == 0)
    return anyIndex();
  ConstantRange position = justIndex(0);
  for (auto [range, size] : llvm::zip_equal(ranges, type.getShape()))
    position = position
                   .multiply(ShapedType::isDynamic(size) ? anyIndex().lanes
                                                         : justIndex(size))
                   .add(range.lanes);
  return {{},
          position.multiply(justIndex(element))
              .add(indicesBetween(0, element - 1))
              .add(facts.rangeOf(Value(view.getByteShift())))};
}

/// Without `areNeeded`, no terms are.
static TileCells follow(tile::AccessOpInterface access, IndexFacts &facts,
                        TileCells::TermTest areNeeded) {
  constexpr unsigned kLongestChain = 16;
  TileCells cells{access.getBase(), indicesOf(access, facts)};
  for (unsigned step = 0;; ++step) {
    Operation *view = cells.base.getDefiningOp();
    // Terms are dropped only for what their bounds say in the next memref.
    if (!view && areNeeded)
      return cells;
    for (auto [span, size] :
         llvm::zip_equal(cells.spans, cells.base.getType().getShape()))
      if (!areNeeded || !areNeeded(span))
        clamp(span, size, facts);

    if (!view || step == kLongestChain)
      return cells;
    // It may reach past the end of its source, so no further step holds.
    if (auto bytes = dyn_cast<memref::ViewOp>(view); bytes && !areNeeded)
      return {bytes.getSource(), {bytesOf(cells.spans, bytes, facts)}};
    if (!isPlainView(view) && !keepsIndices(view))
      return cells;

    const auto source = cast<TypedValue<MemRefType>>(view->getOperand(0));
    auto collapse = dyn_cast<memref::CollapseShapeOp>(view);
    if (source.getType().getRank() == 0)
      cells = {source, {}};
    else if (const auto place =
                 followView(view, Placement::whole(source), facts))
      cells = {source, inBase(cells.spans, *place)};
    else if (collapse && !areNeeded &&
             memref::CollapseShapeOp::isGuaranteedCollapsible(
                 source.getType(), collapse.getReassociationIndices()))
      cells = {source, uncollapse(cells.spans, collapse)};
    else
      return cells;
  }
}

TileCells TileCells::withTerms(tile::AccessOpInterface access,
                               IndexFacts &facts, TermTest areNeeded) {
  return follow(access, facts, areNeeded);
}

TileCells TileCells::asRanges(tile::AccessOpInterface access,
                              IndexFacts &facts) {
  return follow(access, facts, nullptr);
}
