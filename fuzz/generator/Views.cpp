// Other names for the cells of a buffer.
#include "fuzz/generator/Generator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof::fuzz;

static MemRefType withUnknownLayout(MemRefType type) {
  return MemRefType::Builder(type).setLayout(StridedLayoutAttr::get(
      type.getContext(), ShapedType::kDynamic,
      SmallVector<int64_t>(type.getRank(), ShapedType::kDynamic)));
}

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
  if (type.getRank() == 0)
    return {cast<MemRefValue>(rebuiltView(buffer)), buffer.roots};
  const unsigned kind = choices.below(8);
  if (kind == 5 && type.getLayout().isIdentity() && choices.oneIn(2))
    return {cast<MemRefValue>(repeatingView(buffer)),
            buffer.roots | Buffer::kSelfOverlap};
  Value view;
  if (kind == 7)
    view = make<memref::CastOp>(withUnknownLayout(type), buffer.value);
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

/// By a select, a branch, or a loop that may be empty.
Value Generator::eitherOf(Value first, Value second) {
  const unsigned form = choices.below(3);
  if (form == 0)
    return make<arith::SelectOp>(condition(), first, second);
  if (form == 1) {
    auto branch = make<scf::IfOp>(first.getType(), condition(), true);
    inside(branch.thenBlock(), [&] { make<scf::YieldOp>(first); });
    inside(branch.elseBlock(), [&] { make<scf::YieldOp>(second); });
    return branch.getResult(0);
  }
  const Value zero = index(0), one = index(1);
  auto loop = make<scf::ForOp>(zero, tripCount().first, one, first);
  inside(loop.getBody(), [&] { make<scf::YieldOp>(second); });
  return loop.getResult(0);
}

void Generator::chooseBuffer() {
  const std::optional<Buffer> first = bufferWhere([&](const Buffer &buffer) {
    return llvm::count_if(scope.buffers, [&](const Buffer &other) {
             return other.type() == buffer.type() &&
                    other.value != buffer.value;
           }) > 0;
  });
  if (!first)
    return makeView();
  const Buffer second = twinOf(*first);
  const Buffer chosen{cast<MemRefValue>(eitherOf(first->value, second.value)),
                      first->roots | second.roots};
  scope.buffers.push_back(chosen);
  if (choices.below(3) == 0)
    return;
  // The choice matters only if both names are used.
  for (const Buffer &buffer : {chosen, second}) {
    focus = buffer;
    if (!profile.usesTiles)
      updateCell();
    else if (buffer.value == second.value && choices.oneIn(2))
      sweepTiles();
    else
      touchRanges();
    focus.reset();
  }
}

/// A window whose type has lost its sizes and strides, cast to regain the
/// sizes.
Value Generator::dynamicView(const Buffer &buffer) {
  SmallVector<OpFoldResult> offsets, sizes, steps;
  Shape shape;
  for (const int64_t size : buffer.type().getShape()) {
    const int64_t step = choices.between(1, 2);
    shape.push_back(choices.between(1, ((size - 1) / step) + 1));
    offsets.push_back(indexBelow(size - ((shape.back() - 1) * step)));
    sizes.push_back(index(shape.back()));
    steps.push_back(index(step));
  }
  auto window = make<memref::SubViewOp>(buffer.value, offsets, sizes, steps);
  return make<memref::CastOp>(
      MemRefType(MemRefType::Builder(window.getType()).setShape(shape)),
      window);
}

/// All of a buffer, forwards or backwards as an input decides. A dense matrix
/// is contiguous either way, and may be flattened.
Value Generator::mirroredView(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  const Value isMirrored = condition();
  auto either = [&](int64_t mirrored, int64_t plain) -> OpFoldResult {
    return make<arith::SelectOp>(isMirrored, index(mirrored), index(plain))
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

/// One row, column or cell, with a dimension less.
Value Generator::sliceView(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  const unsigned dropped = choices.below(type.getRank());
  Shape kept(type.getShape());
  SmallVector<OpFoldResult> offsets(kept.size(), b.getIndexAttr(0)),
      sizes = getAsIndexOpFoldResult(b.getContext(), kept);
  const SmallVector<OpFoldResult> steps(kept.size(), b.getIndexAttr(1));
  offsets[dropped] = getAsOpFoldResult(indexBelow(kept[dropped]));
  sizes[dropped] = b.getIndexAttr(1);
  kept.erase(kept.begin() + dropped);
  return make<memref::SubViewOp>(memref::SubViewOp::inferRankReducedResultType(
                                     kept, type, offsets, sizes, steps),
                                 buffer.value, offsets, sizes, steps);
}

/// The same cells, put together again from their metadata.
Value Generator::rebuiltView(const Buffer &buffer) {
  const MemRefType type = buffer.type();
  auto parts = make<memref::ExtractStridedMetadataOp>(buffer.value);
  return make<memref::ReinterpretCastOp>(
      withUnknownLayout(type), parts.getBaseBuffer(),
      OpFoldResult(parts.getOffset()),
      getAsIndexOpFoldResult(b.getContext(), type.getShape()),
      SmallVector<OpFoldResult>(parts.getStrides()));
}

/// A dense buffer in a shape that is read from memory.
Value Generator::reshapedFromMemory(const Buffer &buffer) {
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

/// The views that only scalar kernels take.
void Generator::makeRareView() {
  const Buffer buffer = anyBuffer();
  const MemRefType type = buffer.type();
  const unsigned kind = choices.below(8);
  Value view;
  if (kind <= 1 && type.getRank() > 0) {
    view = sliceView(buffer);
  } else if (kind == 2 && type.getRank() > 0) {
    view = dynamicView(buffer);
  } else if (kind == 3 && type.getLayout().isIdentity()) {
    view = reshapedFromMemory(buffer);
  } else if (kind == 4) {
    view = make<memref::AssumeAlignmentOp>(
        buffer.value, buffer.value.getDefiningOp<memref::AllocOp>()
                          ? 16
                          : llvm::divideCeil(type.getElementTypeBitWidth(), 8));
  } else if (kind == 7 && type.getRank() > 0) {
    view = mirroredView(buffer);
  } else if (kind == 5) {
    // There and back, as the other statements know of one space only.
    const Value far = make<memref::MemorySpaceCastOp>(
        MemRefType(
            MemRefType::Builder(type).setMemorySpace(b.getI64IntegerAttr(1))),
        buffer.value);
    const Value value = scalar(type.getElementType());
    make<memref::StoreOp>(value, far, indicesInto(buffer));
    view = make<memref::MemorySpaceCastOp>(type, far);
  } else {
    view = rebuiltView(buffer);
  }
  scope.buffers.push_back({cast<MemRefValue>(view), buffer.roots});
}

/// A buffer of bytes, seen whole as one type, and in part as another.
void Generator::viewBytes() {
  const int64_t width = mainElement.getIntOrFloatBitWidth() / 8;
  const int64_t cells = choices.between(2, 4);
  const Buffer bytes = newBuffer({cells * width}, b.getI8Type());
  // Natively, bytes on the stack have no alignment of their own.
  if (auto onStack = bytes.value.getDefiningOp<memref::AllocaOp>())
    onStack.setAlignment(8);
  auto view = [&](int64_t size, int64_t skipped) {
    return Buffer{
        make<memref::ViewOp>(MemRefType::get({(cells * width / size) - skipped},
                                             b.getIntegerType(8 * size)),
                             bytes.value, index(skipped * size), ValueRange())
            .getResult(),
        bytes.roots};
  };
  const Buffer whole = view(width, 0);
  forEachCell(whole, [&](ValueRange cell) {
    make<memref::StoreOp>(scalar(mainElement), whole.value, cell);
  });
  const int64_t size =
      width > 1 && swarm.has(Feature::MixedTypes) && choices.oneIn(3)
          ? width / 2
          : width;
  scope.buffers.push_back(whole);
  scope.buffers.push_back(view(size, choices.below(2)));
}

/// Updates every cell of a window whose size depends on an input, and may be 0.
void Generator::sweepWindow() {
  const std::optional<Buffer> buffer = bufferWhere(
      [](const Buffer &buffer) { return buffer.type().getRank() == 1; });
  if (!buffer || depth >= kDeepestNest)
    return simpleStatement();
  const int64_t cells = buffer->type().getDimSize(0);
  const int64_t first = choices.below(cells);
  const Value size = make<arith::RemUIOp>(anyIndex(), index(cells - first + 1));
  const std::array<OpFoldResult, 1> offsets{b.getIndexAttr(first)}, sizes{size},
      steps{b.getIndexAttr(1)};
  const Value window =
      make<memref::SubViewOp>(buffer->value, offsets, sizes, steps);
  const Value zero = index(0), end = make<memref::DimOp>(window, zero);
  auto loop = make<scf::ForOp>(zero, end, index(1));
  inside(loop.getBody(), [&] {
    const Value at = loop.getInductionVar();
    scope.counters.push_back({at, cells - first});
    const Value old = make<memref::LoadOp>(window, at);
    make<memref::StoreOp>(combine(old, scalar(old.getType())), window, at);
    make<scf::YieldOp>();
  });
}
