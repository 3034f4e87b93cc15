#include "passes/analysis/Views.h"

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

bool memproof::keepsIndices(Operation *view) {
  return isa<memref::CastOp, memref::AssumeAlignmentOp>(view) &&
         isa<MemRefType>(view->getOperand(0).getType());
}

Placement Placement::whole(Value memref) {
  const ArrayRef<int64_t> shape = cast<MemRefType>(memref.getType()).getShape();
  Placement placement{memref, SmallVector<Linear, 2>(shape.size()), {}};
  for (auto [dim, size] : llvm::enumerate(shape))
    placement.axes.push_back({static_cast<unsigned>(dim), 1, mostCells(size)});
  return placement;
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
    if (!step && !dropped->contains(dim))
      view.unknownDims.push_back(axis.dim);
    view.origin[axis.dim].add(facts.linearOf(offset), axis.step);
    if (!dropped->contains(dim))
      axes.push_back(
          {axis.dim, axis.step * step.value_or(0),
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
        view.unknownDims.push_back(axis.dim);
      axes[dim] = {axis.dim, axis.step, mostCells(shape[dim])};
      axis.step *= shape[dim];
    }
  view.axes = std::move(axes);
  return view;
}

std::optional<Placement> memproof::followView(Operation *view, Placement source,
                                              IndexFacts &facts) {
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
  if (keepsIndices(view))
    return source;
  return std::nullopt;
}
