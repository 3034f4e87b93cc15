#include "fuzz/generator/gpu/RingGenerator.h"

#include "mlir/Dialect/AMDGPU/IR/AMDGPUDialect.h"
#include "mlir/Dialect/NVGPU/IR/NVGPUDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace memproof::fuzz;

void RingGenerator::launch(function_ref<void()> body) {
  b.getContext()
      ->loadDialect<amdgpu::AMDGPUDialect, nvgpu::NVGPUDialect,
                    vector::VectorDialect>();
  const int64_t blocks = choices.among({1, 1, 1, 2});
  threads = choices.between(2, 4);
  copiers = hasConsumers ? choices.between(1, threads - 1) : threads;

  const auto shared =
      gpu::AddressSpaceAttr::get(b.getContext(), gpu::AddressSpace::Workgroup);
  SmallVector<Type> arguments, rings;
  for (int count = choices.among({1, 1, 2}); count > 0; --count) {
    const int64_t bits =
        kernel.uses(Feature::MixedTypes, 3) ? choices.among({16, 64}) : 32;
    const int64_t lanes =
        std::max<int64_t>(choices.among({4, 4, 8, 16}) * 8 / bits, 1);
    const int64_t cells = copiers * lanes * choices.among({1, 1, 1, 2});
    const Type element = b.getIntegerType(bits);
    streams.push_back({{}, {}, lanes, cells});
    arguments.push_back(MemRefType::get({kRows, blocks * cells}, element));
    rings.push_back(MemRefType::get({slots, cells}, element,
                                    MemRefLayoutAttrInterface(), shared));
  }
  arguments.append({MemRefType::get({blocks * threads}, kernel.mainElement),
                    kernel.mainElement, b.getIndexType()});
  kernel.beginFunction(arguments, /*distinct=*/streams.size() + 1);
  const auto others = kernel.function().getArguments().take_back(3);
  running = others[1];
  // The number of cells that each row lacks.
  if (choices.oneIn(4))
    ragged = choices.oneIn(3) ? openCount(3) : index(choices.between(1, 5));

  const bool allocates = choices.oneIn(2), exchanges = choices.oneIn(5);
  SmallVector<Type> attributions = allocates ? SmallVector<Type>() : rings;
  if (exchanges)
    attributions.push_back(
        bufferIn(gpu::AddressSpace::Workgroup, threads, kernel.mainElement));
  const Value one = index(1);
  auto op = make<gpu::LaunchOp>(index(blocks), one, one, index(threads), one,
                                one, Value(), Type(), ValueRange(),
                                attributions, TypeRange());
  kernel.inside(&op.getBody().front(), [&] {
    thread = op.getThreadIds().x;
    block = op.getBlockIds().x;
    for (auto [at, stream] : llvm::enumerate(streams)) {
      stream.input = kernel.function().getArgument(at);
      stream.ring =
          allocates ? Value(make<memref::AllocOp>(cast<MemRefType>(rings[at])))
                    : Value(op.getWorkgroupAttributions()[at]);
    }
    body();
    if (exchanges)
      exchangeThrough(op.getWorkgroupAttributions().back());
    store(running, others[0], add(scale(block, threads), thread));
    make<gpu::TerminatorOp>();
  });
  make<func::ReturnOp>();
}

/// A buffer whose lifetime follows that of the rings.
void RingGenerator::exchangeThrough(Value buffer) {
  if (choices.oneIn(2))
    synchronize();
  store(running, buffer, thread);
  synchronize();
  absorb(load(buffer, wrap(add(thread, index(1)), threads)));
}

Value RingGenerator::openCount(int64_t most) {
  const Value input = kernel.function().getArguments().back();
  if (choices.oneIn(2))
    return wrap(input, most + 1);
  return make<arith::MinUIOp>(input, index(most));
}

Value RingGenerator::slotOf(Value trip) {
  if (const std::optional<int64_t> known = getConstantIntValue(trip))
    return index(*known % slots);
  if (slots == 1)
    return index(0);
  if (llvm::isPowerOf2_64(slots) && choices.oneIn(3))
    return make<arith::AndIOp>(trip, index(slots - 1));
  return wrap(trip, slots);
}

void RingGenerator::synchronize() {
  if (usesLdsBarrier)
    make<amdgpu::LDSBarrierOp>();
  else
    barrier();
}

SmallVector<RingGenerator::Piece>
RingGenerator::piecesOf(const Stream &stream, Value row, Value slot) {
  SmallVector<Piece> pieces;
  const Value own = scale(thread, stream.lanes),
              base = scale(block, stream.cells);
  for (int64_t at = 0; at < stream.cells; at += copiers * stream.lanes) {
    const Value cell = at == 0 ? own : add(own, index(at));
    pieces.push_back({{row, add(base, cell)}, {slot, cell}, {}});
    if (ragged)
      pieces.back().left =
          make<arith::SubIOp>(index(stream.cells), add(cell, ragged));
  }
  return pieces;
}

Value RingGenerator::clamp(Value left, int64_t lanes) {
  const Value some = make<arith::MaxSIOp>(left, index(0));
  return make<arith::MinSIOp>(some, index(lanes));
}

Value RingGenerator::startCopy(const Stream &stream, const Piece &piece,
                               Value isNeeded) {
  Value read = piece.left ? clamp(piece.left, stream.lanes) : Value();
  if (isNeeded) {
    const Value wanted = read ? read : index(stream.lanes);
    read = make<arith::SelectOp>(isNeeded, wanted, index(0));
  }
  const int64_t bits =
      stream.lanes * getElementTypeOrSelf(stream.ring).getIntOrFloatBitWidth();
  return make<nvgpu::DeviceAsyncCopyOp>(
      stream.ring, piece.to, stream.input, piece.from,
      b.getIndexAttr(stream.lanes), read,
      bits == 128 && choices.oneIn(2) ? b.getUnitAttr() : UnitAttr());
}

Value RingGenerator::fetch(Value row, Value slot, Value isNeeded) {
  SmallVector<Value> copies;
  for (const Stream &stream : streams)
    for (const Piece &piece : piecesOf(stream, row, slot))
      copies.push_back(startCopy(stream, piece, isNeeded));
  return commit(copies);
}

Value RingGenerator::commit(ValueRange copies) {
  return make<nvgpu::DeviceAsyncCreateGroupOp>(
      b.getType<nvgpu::DeviceAsyncTokenType>(), copies);
}

void RingGenerator::wait(Value group, std::optional<int64_t> inFlight) {
  make<nvgpu::DeviceAsyncWaitOp>(
      group, inFlight ? b.getI32IntegerAttr(*inFlight) : IntegerAttr());
}

void RingGenerator::consume(const Stream &stream, Value slot) {
  const int64_t pieces = stream.cells / stream.lanes;
  for (int count = choices.among({1, 1, 2}); count > 0; --count) {
    const int64_t shift = 1 + choices.below(pieces);
    const Value piece = choices.oneIn(4)
                            ? index(shift - 1)
                            : wrap(add(thread, index(shift)), pieces);
    Value cell = scale(piece, stream.lanes), value;
    if (choices.oneIn(5)) {
      const Value lanes = make<vector::LoadOp>(
          VectorType::get(stream.lanes, getElementTypeOrSelf(stream.ring)),
          stream.ring, ValueRange{slot, cell});
      value = make<vector::ReductionOp>(vector::CombiningKind::ADD, lanes);
    } else {
      if (const int64_t lane = choices.below(stream.lanes))
        cell = add(cell, index(lane));
      value = make<memref::LoadOp>(stream.ring, ValueRange{slot, cell});
    }
    absorb(scalars.convert(value, kernel.mainElement));
  }
}

void RingGenerator::consumeAll(Value slot) {
  for (const Stream &stream : streams)
    consume(stream, slot);
}
