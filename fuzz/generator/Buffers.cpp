// Allocations, deallocations and copies.
#include "fuzz/generator/Generator.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof::fuzz;

Generator::Shape Generator::anyShape() {
  if (choices.oneIn(4))
    return {choices.between(2, 3), choices.between(2, 4)};
  return {choices.among<int64_t>({4, 2, 3, 6, 8, 4})};
}

/// Recent buffers are preferred: they are the views and the temporaries.
Buffer Generator::anyBuffer() {
  return choices.oneIn(3) ? scope.buffers.back() : choices.among(scope.buffers);
}

std::optional<Buffer>
Generator::bufferWhere(function_ref<bool(const Buffer &)> fits) {
  const auto candidates = llvm::filter_to_vector(scope.buffers, fits);
  if (candidates.empty())
    return std::nullopt;
  return choices.among(candidates);
}

Buffer Generator::twinOf(const Buffer &buffer) {
  return bufferWhere([&](const Buffer &other) {
           return other.type() == buffer.type() && other.value != buffer.value;
         })
      .value_or(buffer);
}

SmallVector<Value> Generator::offsetsFor(const Buffer &buffer,
                                         ArrayRef<int64_t> shape) {
  SmallVector<Value> offsets;
  for (auto [size, part] : llvm::zip(buffer.type().getShape(), shape))
    offsets.push_back(indexBelow(size - part + 1));
  return offsets;
}

Buffer Generator::window(const Buffer &buffer, ArrayRef<int64_t> shape) {
  if (buffer.type().getShape() == shape)
    return buffer;
  const SmallVector<OpFoldResult> ones(shape.size(), b.getIndexAttr(1));
  return {make<memref::SubViewOp>(
              buffer.value, getAsOpFoldResult(offsetsFor(buffer, shape)),
              getAsIndexOpFoldResult(b.getContext(), shape), ones)
              .getResult(),
          buffer.roots};
}

/// A buffer in which `shape` fits, and that has none of the roots `avoided`.
std::optional<Buffer> Generator::findRoom(ArrayRef<int64_t> shape, Type element,
                                          Buffer::Roots avoided) {
  return bufferWhere([&](const Buffer &buffer) {
    return (buffer.roots & avoided) == 0 &&
           buffer.type().getElementType() == element &&
           std::ranges::equal(shape, buffer.type().getShape(),
                              std::less_equal());
  });
}

/// The caller fills it before it adds it to the scope.
Buffer Generator::newBuffer(ArrayRef<int64_t> shape, Type element) {
  const auto type = MemRefType::get(shape, element);
  const Buffer::Roots root = Buffer::Roots{1} << ++allocations;
  if (choices.oneIn(16))
    return {make<memref::AllocaOp>(type).getResult(), root};
  const IntegerAttr alignment =
      choices.oneIn(8) ? b.getI64IntegerAttr(64) : nullptr;
  return scope.owned.emplace_back(
      Buffer{make<memref::AllocOp>(type, alignment).getResult(), root});
}

void Generator::forEachCell(const Buffer &buffer,
                            function_ref<void(ValueRange)> body) {
  SmallVector<Value> counters;
  auto nest = [&](auto &self, ArrayRef<int64_t> shape) -> void {
    if (shape.empty())
      return body(counters);
    auto loop = make<scf::ForOp>(index(0), index(shape.front()), index(1));
    inside(loop.getBody(), [&] {
      counters.push_back(loop.getInductionVar());
      scope.counters = {{counters.back(), shape.front()}};
      self(self, shape.drop_front());
      make<scf::YieldOp>();
    });
  };
  nest(nest, buffer.type().getShape());
}

void Generator::release(const Buffer &buffer) {
  const Buffer freed = buffer;
  if (!choices.oneIn(8))
    make<memref::DeallocOp>(freed.value);
  auto isGone = [&](const Buffer &other) {
    return (other.roots & freed.roots) != 0;
  };
  llvm::erase_if(scope.buffers, isGone);
  llvm::erase_if(scope.owned, isGone);
}

void Generator::allocate() {
  const Type element = choices.oneIn(3)
                           ? b.getIntegerType(choices.among({8, 64, 16, 1, 32}))
                           : mainElement;
  const Shape shape =
      choices.oneIn(2) ? anyShape() : Shape(anyBuffer().type().getShape());
  const std::optional<Buffer> source = findRoom(shape, element, 0);
  const Buffer buffer = newBuffer(shape, element);
  if (source && !choices.oneIn(3))
    make<memref::CopyOp>(window(*source, shape).value, buffer.value);
  else
    forEachCell(buffer, [&](ValueRange cell) {
      make<memref::StoreOp>(scalar(element), buffer.value, cell);
    });
  scope.buffers.push_back(buffer);
}

void Generator::deallocate() {
  if (scope.owned.empty())
    return updateCell();
  const Buffer buffer = choices.among(scope.owned);
  scope.scalars.push_back(
      make<memref::LoadOp>(buffer.value, indicesInto(buffer)));
  release(buffer);
}

void Generator::copy() {
  const Buffer from = anyBuffer();
  const ArrayRef<int64_t> shape = from.type().getShape();
  const std::optional<Buffer> to =
      findRoom(shape, from.type().getElementType(), from.roots);
  if (!to)
    return updateCell();
  make<memref::CopyOp>(from.value, window(*to, shape).value);
}

void Generator::stage() {
  const Buffer source = anyBuffer();
  Shape shape(source.type().getShape());
  for (int64_t &size : shape)
    size = choices.between(1, size);
  const Type element = source.type().getElementType();
  const Value part = window(source, shape).value;
  const Buffer staged = newBuffer(shape, element);
  make<memref::CopyOp>(part, staged.value);
  if (choices.oneIn(4))
    statements(1, 1);

  if (const std::optional<Buffer> room = findRoom(shape, element, 0);
      room && choices.oneIn(2)) {
    const Value out = window(*room, shape).value;
    forEachCell(staged, [&](ValueRange cell) {
      const Value value = make<memref::LoadOp>(staged.value, cell);
      make<memref::StoreOp>(combine(value, constant(element, 3)), out, cell);
    });
    return;
  }
  scope.scalars.push_back(
      make<memref::LoadOp>(staged.value, indicesInto(staged)));
  if (choices.oneIn(3))
    scope.buffers.push_back(staged);
}
