#include "passes/analysis/Cells.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/Effects.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace memproof;
using Axis = Placement::Axis;

bool memproof::isPlainView(Operation *op) {
  return isa_and_nonnull<memref::SubViewOp, memref::CastOp, memref::TransposeOp,
                         memref::ExpandShapeOp, memref::CollapseShapeOp>(op) &&
         isa<MemRefType>(op->getOperand(0).getType()) &&
         isa<MemRefType>(op->getResult(0).getType());
}

static uint64_t mostCells(int64_t size) {
  return ShapedType::isDynamic(size) ? INT64_MAX : size;
}

bool Placement::isSameView(const Placement &other) const {
  return base == other.base && origin == other.origin &&
         std::ranges::equal(axes, other.axes, [](Axis a, Axis b) {
           return a.dim == b.dim && a.step == b.step;
         });
}

static std::optional<Placement>
followSubView(memref::SubViewOp op, Placement view, IndexFacts &facts) {
  // Which of several dimensions of size 1 goes makes no difference to cells.
  const auto dropped =
      computeRankReductionMask(op.getStaticSizes(), op.getType().getShape());
  if (!dropped)
    return std::nullopt;
  SmallVector<Axis, 2> axes;
  for (auto [dim, axis, offset, size, stride] :
       llvm::enumerate(view.axes, op.getMixedOffsets(), op.getMixedSizes(),
                       op.getMixedStrides())) {
    const std::optional<int64_t> step = getConstantIntValue(stride);
    if (!step)
      return std::nullopt;
    view.origin[axis.dim].add(facts.linearOf(offset), axis.step);
    if (!dropped->contains(dim))
      axes.push_back(
          {axis.dim, axis.step * *step,
           facts.rangeOf(size).getUnsignedMax().getLimitedValue(INT64_MAX)});
  }
  view.axes = std::move(axes);
  return view;
}

static std::optional<Placement> followExpansion(memref::ExpandShapeOp op,
                                                Placement view) {
  const ArrayRef<int64_t> shape = op.getResultType().getShape();
  if (view.axes.empty())
    return std::nullopt;
  SmallVector<Axis, 2> axes(shape.size());
  for (auto [axis, group] :
       llvm::zip_equal(view.axes, op.getReassociationIndices()))
    for (const int64_t dim : llvm::reverse(group)) {
      if (dim != group.front() && ShapedType::isDynamic(shape[dim]))
        return std::nullopt;
      axes[dim] = {axis.dim, axis.step, mostCells(shape[dim])};
      axis.step *= shape[dim];
    }
  view.axes = std::move(axes);
  return view;
}

std::optional<Placement> CellFinder::follow(Operation *view, Placement source) {
  if (auto subview = dyn_cast<memref::SubViewOp>(view))
    return followSubView(subview, std::move(source), facts);
  if (auto expansion = dyn_cast<memref::ExpandShapeOp>(view))
    return followExpansion(expansion, std::move(source));
  if (auto transpose = dyn_cast<memref::TransposeOp>(view)) {
    const SmallVector<Axis, 2> axes = source.axes;
    for (auto [dim, axis] : llvm::enumerate(source.axes))
      axis = axes[transpose.getPermutation().getDimPosition(dim)];
    return source;
  }
  if (isa<memref::CastOp>(view))
    return source;
  return std::nullopt;
}

Placement CellFinder::placementOf(Value memref) {
  SmallVector<Value> chain{memref};
  while (!placements.contains(chain.back()) &&
         isPlainView(chain.back().getDefiningOp()))
    chain.push_back(chain.back().getDefiningOp()->getOperand(0));

  for (const Value value : llvm::reverse(chain)) {
    if (placements.contains(value))
      continue;
    std::optional<Placement> placement;
    if (Operation *view = value.getDefiningOp(); isPlainView(view))
      placement = follow(view, placements.at(view->getOperand(0)));
    if (!placement) {
      const ArrayRef<int64_t> shape =
          cast<MemRefType>(value.getType()).getShape();
      placement = {value, SmallVector<Linear, 2>(shape.size()), {}};
      for (auto [dim, size] : llvm::enumerate(shape))
        placement->axes.push_back(
            {static_cast<unsigned>(dim), 1, mostCells(size)});
    }
    placements.try_emplace(value, std::move(*placement));
  }
  return placements.at(memref);
}

Cells CellFinder::firstCell(const Placement &view) {
  if (!hasNestedStrides(cast<MemRefType>(view.base.getType())) &&
      !promised.areDistinct(view.base))
    return {};
  Cells cells{view.base, {}};
  for (const Linear &index : view.origin)
    cells.spans.push_back({index, indicesBetween(0, 0)});
  return cells;
}

static void sweep(Cells &cells, Axis axis) {
  llvm::ConstantRange &lanes = cells.spans[axis.dim].lanes;
  lanes = lanes.add(indicesBetween(0, std::max<uint64_t>(axis.count, 1) - 1)
                        .multiply(APInt(64, axis.step)));
}

Cells CellFinder::allCells(const Placement &view) {
  Cells cells = firstCell(view);
  if (cells.base)
    for (const Axis axis : view.axes)
      sweep(cells, axis);
  return cells;
}

Cells CellFinder::touchedBy(Operation *op, const Placement &view) {
  const std::optional<CellAccess> access = CellAccess::of(op);
  if (!access) {
    // Others, such as vector stores, may run past the end of the view.
    const bool staysInside = isa<memref::CopyOp, tile::AccessOpInterface>(op) ||
                             op->getName().getDialectNamespace() == "linalg";
    return staysInside ? allCells(view) : Cells();
  }

  Cells cells = firstCell(view);
  if (!cells.base)
    return cells;
  for (auto [axis, expr] :
       llvm::zip_equal(view.axes, access->map.getResults())) {
    const std::optional<Linear> index =
        facts.linearOf(expr, access->operands, access->map.getNumDims());
    // The bounds of the view may say more than an index does.
    if (!index || (axis.count < INT64_MAX && index->terms.size() == 1 &&
                   facts.rangeOf(*index).isFullSet() &&
                   axis.count < mostCells(cast<MemRefType>(view.base.getType())
                                              .getDimSize(axis.dim))))
      sweep(cells, axis);
    else
      cells.spans[axis.dim].first.add(*index, axis.step);
  }
  return cells;
}
