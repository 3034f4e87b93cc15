// Allocations, deallocations and copies.
#include "fuzz/generator/Generator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof::fuzz;

Generator::Shape Generator::anyShape() {
  if (uses(Feature::Matrices, 3))
    return {choices.between(2, 3), choices.between(2, 4)};
  return {choices.among<int64_t>({4, 2, 3, 6, 8, 4})};
}

/// Recent buffers are preferred: they are the views and the temporaries.
Buffer Generator::anyBuffer() {
  if (focus)
    return *std::exchange(focus, std::nullopt);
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

/// The budget of statements keeps a kernel below 62 allocations.
Buffer::Roots Generator::newRoot() { return Buffer::Roots{1} << ++allocations; }

/// The caller fills it before it adds it to the scope.
Buffer Generator::newBuffer(ArrayRef<int64_t> shape, Type element) {
  const auto type = MemRefType::get(shape, element);
  const Buffer::Roots root = newRoot();
  if (choices.oneIn(12))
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

void Generator::forEachCellAtOnce(const Buffer &buffer,
                                  function_ref<void(ValueRange)> body) {
  const ArrayRef<int64_t> shape = buffer.type().getShape();
  auto loop = make<scf::ForallOp>(getAsIndexOpFoldResult(b.getContext(), shape),
                                  ValueRange(), std::nullopt);
  inside(loop.getBody(), [&] {
    body(loop.getInductionVars());
    make<scf::InParallelOp>();
  });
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
  const Type element = uses(Feature::MixedTypes, 2)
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
  const std::optional<Buffer> to = findRoom(shape, from.type().getElementType(),
                                            from.roots | Buffer::kSelfOverlap);
  if (!to)
    return updateCell();
  make<memref::CopyOp>(from.value, window(*to, shape).value);
}

/// Reads a buffer that was filled by a copy, maybe into the source of that.
void Generator::consume(const Buffer &staged) {
  const ArrayRef<int64_t> shape = staged.type().getShape();
  const Type element = staged.type().getElementType();
  const std::optional<Buffer> room =
      findRoom(shape, element, staged.roots | Buffer::kSelfOverlap);
  if (!room || !choices.oneIn(2)) {
    const Buffer read = choices.oneIn(4) ? anyView(staged) : staged;
    scope.scalars.push_back(
        make<memref::LoadOp>(read.value, indicesInto(read)));
    // Otherwise the value would often go nowhere.
    const Buffer out = anyBuffer();
    const Value value =
        convert(scope.scalars.back(), out.type().getElementType());
    make<memref::StoreOp>(value, out.value, indicesInto(out));
    return;
  }

  const Value out = window(*room, shape).value;
  const bool isMirrored = choices.oneIn(4);
  auto move = [&](ValueRange cell) {
    SmallVector<Value> from(cell);
    if (isMirrored)
      from[0] = make<arith::SubIOp>(index(shape[0] - 1), from[0]);
    const Value value = make<memref::LoadOp>(staged.value, from);
    make<memref::StoreOp>(combine(value, constant(element, 3)), out, cell);
  };
  if (choices.oneIn(4))
    forEachCellAtOnce(staged, move);
  else
    forEachCell(staged, move);
}

void Generator::stage() {
  const Buffer source = anyBuffer();
  Shape shape(source.type().getShape());
  for (int64_t &size : shape)
    size = choices.between(1, size);
  const Value part = window(source, shape).value;
  const Buffer staged = newBuffer(shape, source.type().getElementType());
  make<memref::CopyOp>(part, staged.value);
  if (choices.oneIn(4)) {
    // The source may be freed meanwhile, but not the buffer.
    const bool isOwned = staged.value.getDefiningOp<memref::AllocOp>();
    if (isOwned)
      scope.owned.pop_back();
    statements(1, 1);
    if (isOwned)
      scope.owned.push_back(staged);
  }
  consume(staged);
  if (choices.oneIn(3))
    scope.buffers.push_back(staged);
}

/// One buffer stages two windows in turn.
void Generator::restage() {
  const Buffer source = anyBuffer();
  const Shape shape(
      source.type().getRank(),
      std::min<int64_t>(2, *llvm::min_element(source.type().getShape())));
  const Buffer staged = newBuffer(shape, source.type().getElementType());
  for (const Buffer &from : {source, twinOf(source)}) {
    make<memref::CopyOp>(window(from, shape).value, staged.value);
    consume(staged);
  }
}

/// Each iteration fills a new buffer from that of the one before.
void Generator::carryAllocation() {
  const auto type = MemRefType::get({2}, mainElement);
  auto filled = [&](function_ref<Value(int64_t)> cell) {
    const Value buffer = make<memref::AllocOp>(type);
    for (const int64_t at : {0, 1})
      make<memref::StoreOp>(cell(at), buffer, index(at));
    return buffer;
  };
  const Value first = filled([&](int64_t) { return scalar(mainElement); });
  const Value trips = index(choices.among({2, 3, 0}));
  auto loop = make<scf::ForOp>(index(0), trips, index(1), first);
  inside(loop.getBody(), [&] {
    const Value old = loop.getRegionIterArg(0);
    const Value next = filled([&](int64_t at) {
      const Value crossed = make<memref::LoadOp>(old, index(1 - at));
      return combine(crossed, scalar(mainElement));
    });
    if (!choices.oneIn(2))
      make<memref::DeallocOp>(old);
    make<scf::YieldOp>(next);
  });
  const Buffer last{cast<MemRefValue>(loop.getResult(0)), newRoot()};
  scope.buffers.push_back(last);
  scope.owned.push_back(last);
}

/// A buffer that only an inner loop reads, while the outer loop has temporaries
/// of its own. Its last use in the text is not its last in time.
void Generator::readInNest() {
  allocate();
  if (depth > 0)
    return;
  const Buffer kept = scope.buffers.back(), out = scope.buffers.front();
  auto twice = [&](function_ref<void()> body) {
    const Value zero = index(0), one = index(1);
    auto loop = make<scf::ForOp>(zero, index(2), one);
    inside(loop.getBody(), [&] {
      scope.counters.push_back({loop.getInductionVar(), 2});
      body();
      make<scf::YieldOp>();
    });
  };
  twice([&] {
    twice([&] {
      const Value read = make<memref::LoadOp>(kept.value, indicesInto(kept));
      const Value value = convert(read, out.type().getElementType());
      make<memref::StoreOp>(value, out.value, indicesInto(out));
    });
    allocate();
  });
  if (kept.value.getDefiningOp<memref::AllocOp>() && !choices.oneIn(4))
    release(kept);
}
