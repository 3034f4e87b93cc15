#include "fuzz/generator/Views.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace memproof::fuzz;

Buffer Views::window(const Buffer &buffer, ArrayRef<int64_t> shape) {
  if (buffer.type().getShape() == shape)
    return buffer;
  const SmallVector<OpFoldResult> ones(shape.size(), b.getIndexAttr(1));
  return {make<memref::SubViewOp>(
              buffer.value,
              getAsOpFoldResult(scalars.offsetsFor(buffer, shape)),
              getAsIndexOpFoldResult(b.getContext(), shape), ones)
              .getResult(),
          buffer.roots};
}

static MemRefType withUnknownLayout(MemRefType type) {
  return MemRefType::Builder(type).setLayout(StridedLayoutAttr::get(
      type.getContext(), ShapedType::kDynamic,
      SmallVector<int64_t>(type.getRank(), ShapedType::kDynamic)));
}

Value Views::strided(const Buffer &buffer) {
  SmallVector<OpFoldResult> offsets, sizes, steps;
  Shape kept;
  for (const int64_t size : buffer.type().getShape()) {
    const int64_t step = choices.among({1, 1, 2, -1});
    const int64_t count = choices.between(1, ((size - 1) / std::abs(step)) + 1);
    const int64_t reach = (count - 1) * std::abs(step);
    offsets.push_back(
        step < 0 ? b.getIndexAttr(choices.between(reach, size - 1))
                 : getAsOpFoldResult(scalars.indexBelow(size - reach)));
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

Value Views::reshaped(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  const SmallVector<ReassociationIndices> both{{0, 1}};
  if (type.getRank() == 1 && type.getDimSize(0) % 2 == 0)
    return make<memref::ExpandShapeOp>(
        ArrayRef<int64_t>{2, type.getDimSize(0) / 2}, buffer.value, both);
  if (type.getRank() != 2)
    return strided(buffer);
  if (type.getLayout().isIdentity() && choices.oneIn(2))
    return make<memref::CollapseShapeOp>(buffer.value, both);
  return make<memref::TransposeOp>(
      buffer.value, AffineMapAttr::get(AffineMap::getPermutationMap(
                        ArrayRef<unsigned>{1, 0}, b.getContext())));
}

/// The tail of a dense buffer, as one dimension.
Value Views::reinterpreted(const Buffer &buffer) {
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
Value Views::repeating(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  const int64_t offset = choices.below(type.getNumElements());
  const int64_t size = choices.between(2, 4);
  return make<memref::ReinterpretCastOp>(
      MemRefType::get({size}, type.getElementType(),
                      StridedLayoutAttr::get(b.getContext(), offset, {0})),
      buffer.value, offset, ArrayRef<int64_t>{size}, ArrayRef<int64_t>{0});
}

Buffer Views::any(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  if (type.getRank() == 0)
    return {cast<MemRefValue>(rebuilt(buffer)), buffer.roots};
  const unsigned kind = choices.below(8);
  if (kind == 5 && type.getLayout().isIdentity() && choices.oneIn(2))
    return {cast<MemRefValue>(repeating(buffer)),
            buffer.roots | Buffer::kSelfOverlap};
  Value view;
  if (kind == 7)
    view = make<memref::CastOp>(withUnknownLayout(type), buffer.value);
  else if (kind == 6 && type.getLayout().isIdentity())
    view = reinterpreted(buffer);
  else
    view = kind < 4 ? strided(buffer) : reshaped(buffer);
  return {cast<MemRefValue>(view), buffer.roots};
}

Value Views::dynamic(const Buffer &buffer) {
  SmallVector<OpFoldResult> offsets, sizes, steps;
  Shape shape;
  for (const int64_t size : buffer.type().getShape()) {
    const int64_t step = choices.between(1, 2);
    shape.push_back(choices.between(1, ((size - 1) / step) + 1));
    offsets.push_back(scalars.indexBelow(size - ((shape.back() - 1) * step)));
    sizes.push_back(index(shape.back()));
    steps.push_back(index(step));
  }
  auto window = make<memref::SubViewOp>(buffer.value, offsets, sizes, steps);
  return make<memref::CastOp>(
      MemRefType(MemRefType::Builder(window.getType()).setShape(shape)),
      window);
}

Value Views::mirrored(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  const Value isMirrored = scalars.condition();
  auto either = [&](int64_t backwards, int64_t forwards) -> OpFoldResult {
    return make<arith::SelectOp>(isMirrored, index(backwards), index(forwards))
        .getResult();
  };
  const auto offsets = llvm::map_to_vector(
      type.getShape(), [&](int64_t size) { return either(size - 1, 0); });
  const bool isFlattened =
      type.getRank() == 2 && type.getLayout().isIdentity() && choices.oneIn(2);
  Value view = buffer.value;
  if (choices.oneIn(2))
    view = make<memref::CastOp>(withUnknownLayout(type), view);
  view = make<memref::SubViewOp>(
      view, offsets, getAsIndexOpFoldResult(b.getContext(), type.getShape()),
      SmallVector<OpFoldResult>(type.getRank(), either(-1, 1)));
  if (isFlattened)
    return make<memref::CollapseShapeOp>(
        view, ArrayRef<ReassociationIndices>{{0, 1}});
  return view;
}

Value Views::slice(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  const unsigned dropped = choices.below(type.getRank());
  Shape kept(type.getShape());
  SmallVector<OpFoldResult> offsets(kept.size(), b.getIndexAttr(0)),
      sizes = getAsIndexOpFoldResult(b.getContext(), kept);
  const SmallVector<OpFoldResult> steps(kept.size(), b.getIndexAttr(1));
  offsets[dropped] = getAsOpFoldResult(scalars.indexBelow(kept[dropped]));
  sizes[dropped] = b.getIndexAttr(1);
  kept.erase(kept.begin() + dropped);
  return make<memref::SubViewOp>(memref::SubViewOp::inferRankReducedResultType(
                                     kept, type, offsets, sizes, steps),
                                 buffer.value, offsets, sizes, steps);
}

Value Views::rebuilt(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  auto parts = make<memref::ExtractStridedMetadataOp>(buffer.value);
  return make<memref::ReinterpretCastOp>(
      withUnknownLayout(type), parts.getBaseBuffer(),
      OpFoldResult(parts.getOffset()),
      getAsIndexOpFoldResult(b.getContext(), type.getShape()),
      SmallVector<OpFoldResult>(parts.getStrides()));
}

Value Views::reshapedFromMemory(const Buffer &buffer) {
  const int64_t cells = buffer.type().getNumElements();
  const Shape shape = cells % 2 == 0 && buffer.type().getRank() == 1
                          ? Shape{cells / 2, 2}
                          : Shape{cells};
  const Value sizes = make<memref::AllocaOp>(
      MemRefType::get({std::ssize(shape)}, b.getIndexType()));
  for (auto [dimension, size] : llvm::enumerate(shape))
    make<memref::StoreOp>(index(size), sizes, index(dimension));
  return make<memref::ReshapeOp>(
      MemRefType(
          MemRefType::Builder(buffer.type()).setShape(shape).setLayout({})),
      buffer.value, sizes);
}
