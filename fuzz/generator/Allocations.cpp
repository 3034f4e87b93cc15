#include "fuzz/generator/Allocations.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof::fuzz;

void AllocationStatements::allocate() {
  const Type element = kernel.uses(Feature::MixedTypes, 2)
                           ? b.getIntegerType(choices.among({8, 64, 16, 1, 32}))
                           : kernel.mainElement;
  const Shape shape = choices.oneIn(2) ? buffers.anyShape()
                                       : Shape(buffers.any().type().getShape());
  const std::optional<Buffer> source = buffers.findRoom(shape, element, 0);
  const Buffer buffer = buffers.create(shape, element);
  if (source && !choices.oneIn(3))
    make<memref::CopyOp>(views.window(*source, shape).value, buffer.value);
  else
    kernel.forEachCell(buffer, [&](ValueRange cell) {
      make<memref::StoreOp>(scalars.any(element), buffer.value, cell);
    });
  scope.buffers.push_back(buffer);
}

void AllocationStatements::deallocate() {
  if (scope.owned.empty())
    return cells.updateCell();
  const Buffer buffer = choices.among(scope.owned);
  scope.scalars.push_back(
      make<memref::LoadOp>(buffer.value, scalars.indicesInto(buffer)));
  kernel.release(buffer);
}

void AllocationStatements::copy() {
  const Buffer from = buffers.any();
  const ArrayRef<int64_t> shape = from.type().getShape();
  const std::optional<Buffer> to = buffers.findRoom(
      shape, from.type().getElementType(), from.roots | Buffer::kSelfOverlap);
  if (!to)
    return cells.updateCell();
  make<memref::CopyOp>(from.value, views.window(*to, shape).value);
}

/// Reads a buffer that was filled by a copy, maybe into the source of that.
void AllocationStatements::consume(const Buffer &staged) {
  const ArrayRef<int64_t> shape = staged.type().getShape();
  const Type element = staged.type().getElementType();
  const std::optional<Buffer> room =
      buffers.findRoom(shape, element, staged.roots | Buffer::kSelfOverlap);
  if (!room || !choices.oneIn(2)) {
    const Buffer read = choices.oneIn(4) ? views.any(staged) : staged;
    scope.scalars.push_back(
        make<memref::LoadOp>(read.value, scalars.indicesInto(read)));
    // Otherwise the value would often go nowhere.
    const Buffer out = buffers.any();
    const Value value =
        scalars.convert(scope.scalars.back(), out.type().getElementType());
    make<memref::StoreOp>(value, out.value, scalars.indicesInto(out));
    return;
  }

  const Value out = views.window(*room, shape).value;
  const bool isMirrored = choices.oneIn(4);
  auto move = [&](ValueRange cell) {
    SmallVector<Value> from(cell);
    if (isMirrored)
      from[0] = make<arith::SubIOp>(index(shape[0] - 1), from[0]);
    const Value value = make<memref::LoadOp>(staged.value, from);
    make<memref::StoreOp>(scalars.combine(value, kernel.constant(element, 3)),
                          out, cell);
  };
  if (choices.oneIn(4))
    kernel.forEachCellAtOnce(staged, move);
  else
    kernel.forEachCell(staged, move);
}

void AllocationStatements::stage() {
  const Buffer source = buffers.any();
  Shape shape(source.type().getShape());
  for (int64_t &size : shape)
    size = choices.between(1, size);
  const Value part = views.window(source, shape).value;
  const Buffer staged = buffers.create(shape, source.type().getElementType());
  make<memref::CopyOp>(part, staged.value);
  if (choices.oneIn(4)) {
    // The source may be freed meanwhile, but not the buffer.
    const bool isOwned = staged.value.getDefiningOp<memref::AllocOp>();
    if (isOwned)
      scope.owned.pop_back();
    statements.emit(1, 1);
    if (isOwned)
      scope.owned.push_back(staged);
  }
  consume(staged);
  if (choices.oneIn(3))
    scope.buffers.push_back(staged);
}

void AllocationStatements::restage() {
  const Buffer source = buffers.any();
  const Shape shape(
      source.type().getRank(),
      std::min<int64_t>(2, *llvm::min_element(source.type().getShape())));
  const Buffer staged = buffers.create(shape, source.type().getElementType());
  for (const Buffer &from : {source, buffers.twinOf(source)}) {
    make<memref::CopyOp>(views.window(from, shape).value, staged.value);
    consume(staged);
  }
}

void AllocationStatements::carryAllocation() {
  const auto type = MemRefType::get({2}, kernel.mainElement);
  auto filled = [&](function_ref<Value(int64_t)> cell) {
    const Value buffer = make<memref::AllocOp>(type);
    for (const int64_t at : {0, 1})
      make<memref::StoreOp>(cell(at), buffer, index(at));
    return buffer;
  };
  const Value first =
      filled([&](int64_t) { return scalars.any(kernel.mainElement); });
  const Value trips = index(choices.among({2, 3, 0}));
  auto loop = make<scf::ForOp>(index(0), trips, index(1), first);
  kernel.inside(loop.getBody(), [&] {
    const Value old = loop.getRegionIterArg(0);
    const Value next = filled([&](int64_t at) {
      const Value crossed = make<memref::LoadOp>(old, index(1 - at));
      return scalars.combine(crossed, scalars.any(kernel.mainElement));
    });
    if (!choices.oneIn(2))
      make<memref::DeallocOp>(old);
    make<scf::YieldOp>(next);
  });
  const Buffer last{cast<MemRefValue>(loop.getResult(0)), buffers.newRoot()};
  scope.buffers.push_back(last);
  scope.owned.push_back(last);
}

void AllocationStatements::readInNest() {
  allocate();
  if (kernel.depth() > 0)
    return;
  const Buffer kept = scope.buffers.back(), out = scope.buffers.front();
  auto twice = [&](function_ref<void()> body) {
    const Value zero = index(0), one = index(1);
    auto loop = make<scf::ForOp>(zero, index(2), one);
    kernel.inside(loop.getBody(), [&] {
      scope.counters.push_back({loop.getInductionVar(), 2});
      body();
      make<scf::YieldOp>();
    });
  };
  twice([&] {
    twice([&] {
      const Value read =
          make<memref::LoadOp>(kept.value, scalars.indicesInto(kept));
      const Value value = scalars.convert(read, out.type().getElementType());
      make<memref::StoreOp>(value, out.value, scalars.indicesInto(out));
    });
    allocate();
  });
  if (kept.value.getDefiningOp<memref::AllocOp>() && !choices.oneIn(4))
    kernel.release(kept);
}

void AllocationStatements::allocatingStatements() {
  statements.budget = 16;
  for (int round = 0; round < 2; ++round) {
    allocate();
    statements.emit(0, 4);
  }
  // What is still live has to reach the outside, or no mistake would show.
  for (const Buffer &buffer : std::vector(scope.owned)) {
    const Buffer out = scope.buffers.front();
    const Value kept =
        make<memref::LoadOp>(buffer.value, scalars.indicesInto(buffer));
    make<memref::StoreOp>(scalars.convert(kept, out.type().getElementType()),
                          out.value, scalars.indicesInto(out));
  }
}

void AllocationStatements::allocatingKernel() {
  buffers.declareArguments();
  allocatingStatements();
  kernel.endFunction();
}

void AllocationStatements::returningKernel() {
  buffers.declareArguments();
  allocatingStatements();
  if (scope.owned.empty() || choices.oneIn(3))
    return kernel.endFunction();
  const Buffer kept = choices.among(scope.owned);
  llvm::erase_if(scope.owned, [&](const Buffer &buffer) {
    return buffer.value == kept.value;
  });
  kernel.endFunction(choices.oneIn(3) ? views.strided(kept)
                                      : Value(kept.value));
}
