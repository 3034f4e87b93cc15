// Other names for the cells of a buffer.
#include "fuzz/generator/Generator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace memproof::fuzz;

/// A subview that may skip cells, run backwards or drop a dimension.
Value Generator::stridedView(const Buffer &buffer) {
  SmallVector<OpFoldResult> offsets, sizes, steps;
  Shape kept;
  for (const int64_t size : buffer.type().getShape()) {
    const int64_t step = choices.among({1, 1, 2, -1});
    const int64_t count = choices.between(1, ((size - 1) / std::abs(step)) + 1);
    const int64_t reach = (count - 1) * std::abs(step);
    offsets.push_back(step < 0
                          ? b.getIndexAttr(choices.between(reach, size - 1))
                          : getAsOpFoldResult(indexBelow(size - reach)));
    sizes.push_back(b.getIndexAttr(count));
    steps.push_back(b.getIndexAttr(step));
    kept.push_back(count);
  }
  if (kept.size() == 2 && kept[0] == 1)
    kept.erase(kept.begin());
  return make<memref::SubViewOp>(
      memref::SubViewOp::inferRankReducedResultType(kept, buffer.type(),
                                                    offsets, sizes, steps),
      buffer.value, offsets, sizes, steps);
}

Value Generator::reshapedView(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  const SmallVector<ReassociationIndices> both{{0, 1}};
  if (type.getRank() == 1 && type.getDimSize(0) % 2 == 0)
    return make<memref::ExpandShapeOp>(
        ArrayRef<int64_t>{2, type.getDimSize(0) / 2}, buffer.value, both);
  if (type.getRank() != 2)
    return stridedView(buffer);
  if (type.getLayout().isIdentity() && choices.oneIn(2))
    return make<memref::CollapseShapeOp>(buffer.value, both);
  return make<memref::TransposeOp>(
      buffer.value, AffineMapAttr::get(AffineMap::getPermutationMap(
                        ArrayRef<unsigned>{1, 0}, b.getContext())));
}

/// The tail of a dense buffer, as one dimension.
Value Generator::reinterpretedView(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  const int64_t offset = choices.below(type.getNumElements());
  const int64_t size = type.getNumElements() - offset;
  Value base = buffer.value;
  if (choices.oneIn(3))
    base = make<memref::ExtractStridedMetadataOp>(base).getBaseBuffer();
  return make<memref::ReinterpretCastOp>(
      MemRefType::get({size}, type.getElementType(),
                      StridedLayoutAttr::get(b.getContext(), offset, {1})),
      base, offset, ArrayRef<int64_t>{size}, ArrayRef<int64_t>{1});
}

/// One cell of a dense buffer, several times over.
Value Generator::repeatingView(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  const int64_t offset = choices.below(type.getNumElements());
  const int64_t size = choices.between(2, 4);
  return make<memref::ReinterpretCastOp>(
      MemRefType::get({size}, type.getElementType(),
                      StridedLayoutAttr::get(b.getContext(), offset, {0})),
      buffer.value, offset, ArrayRef<int64_t>{size}, ArrayRef<int64_t>{0});
}

Buffer Generator::anyView(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  const unsigned kind = choices.below(8);
  if (kind == 5 && type.getLayout().isIdentity() && choices.oneIn(2))
    return {cast<MemRefValue>(repeatingView(buffer)),
            buffer.roots | Buffer::kSelfOverlap};
  Value view;
  if (kind == 7)
    view = make<memref::CastOp>(
        MemRefType::get(type.getShape(), type.getElementType(),
                        StridedLayoutAttr::get(
                            b.getContext(), ShapedType::kDynamic,
                            Shape(type.getRank(), ShapedType::kDynamic))),
        buffer.value);
  else if (kind == 6 && type.getLayout().isIdentity())
    view = reinterpretedView(buffer);
  else
    view = kind < 4 ? stridedView(buffer) : reshapedView(buffer);
  return {cast<MemRefValue>(view), buffer.roots};
}

void Generator::makeView() {
  scope.buffers.push_back(anyView(anyBuffer()));
  if (choices.oneIn(3))
    scope.buffers.push_back(anyView(scope.buffers.back()));
}

void Generator::chooseBuffer() {
  const Buffer first = anyBuffer(), second = twinOf(first);
  if (first.value == second.value)
    return makeView();
  const Value chosen =
      make<arith::SelectOp>(condition(), first.value, second.value);
  scope.buffers.push_back(
      {cast<MemRefValue>(chosen), first.roots | second.roots});
}
