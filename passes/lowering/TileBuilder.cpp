#include "passes/lowering/TileBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;

static bool isBuffer(Value tile) { return isa<MemRefType>(tile.getType()); }

/// Whether a store of `type` sets bits that a load ignores, as for `i1`.
/// Copying such cells as bytes would not give what loading and storing them
/// does.
static bool hasPaddingBits(Type type) {
  return type.isIntOrFloat() && type.getIntOrFloatBitWidth() % 8 != 0;
}

Value TileBuilder::index(int64_t value) {
  return arith::ConstantIndexOp::create(*this, value);
}

Value TileBuilder::allocate(Type tile) {
  auto shaped = cast<ShapedType>(tile);
  return buffers.emplace_back(memref::AllocOp::create(
      *this, MemRefType::get(shaped.getShape(), shaped.getElementType())));
}

size_t TileBuilder::freeBuffers() {
  for (Value buffer : buffers) {
    setInsertionPoint(buffer.getParentBlock()->getTerminator());
    memref::DeallocOp::create(*this, buffer.getLoc(), buffer);
  }
  return std::exchange(buffers, {}).size();
}

OpFoldResult TileBuilder::clamp(Value extent, int64_t size) {
  const std::optional<int64_t> known = getConstantIntValue(extent);
  if (known && *known >= size)
    return getIndexAttr(size);
  Value &value = clamped[{getInsertionBlock(), extent, size}];
  if (!value) {
    const Value atLeastNone = arith::MaxSIOp::create(*this, extent, index(0));
    value = arith::MinSIOp::create(*this, atLeastNone, index(size));
  }
  return value;
}

Extents TileBuilder::activeLanes(ShapedType tile, ValueRange extents) {
  if (extents.empty())
    return getAsIndexOpFoldResult(getContext(), tile.getShape());
  Extents lanes;
  for (auto [extent, size] : llvm::zip_equal(extents, tile.getShape()))
    lanes.push_back(clamp(extent, size));
  return lanes;
}

Value TileBuilder::window(Value memref, ValueRange offsets,
                          const Extents &lanes) {
  if (lanes.empty())
    return memref;
  // Even constant offsets stay operands: the verifier rejects a static one that
  // is out of bounds, though the access may be dead or have no active lane.
  const Extents origin(offsets.begin(), offsets.end());
  const Extents strides(lanes.size(), getIndexAttr(1));
  return memref::SubViewOp::create(*this, memref, origin, lanes, strides)
      .getResult();
}

Value TileBuilder::leading(Value tile, const Extents &lanes) {
  if (!isBuffer(tile) || lanes == activeLanes(cast<ShapedType>(tile.getType())))
    return tile;
  const Extents origin(lanes.size(), getIndexAttr(0));
  const Extents strides(lanes.size(), getIndexAttr(1));
  return memref::SubViewOp::create(*this, tile, origin, lanes, strides)
      .getResult();
}

void TileBuilder::forEachLane(const Extents &lanes,
                              function_ref<void(ValueRange)> body) {
  const InsertionGuard guard(*this);
  SmallVector<Value> lane;
  for (const OpFoldResult count : lanes) {
    const std::optional<int64_t> known = getConstantIntValue(count);
    const Value begin = index(0);
    const Value end = known ? index(*known) : cast<Value>(count);
    auto loop = scf::ForOp::create(*this, begin, end, index(1));
    lane.push_back(loop.getInductionVar());
    setInsertionPointToStart(loop.getBody());
  }
  body(lane);
}

Value TileBuilder::read(Value tile, ValueRange lane) {
  return isBuffer(tile) ? memref::LoadOp::create(*this, tile, lane) : tile;
}

void TileBuilder::write(Value tile, Value target, const Extents &lanes) {
  const Type element = cast<MemRefType>(target.getType()).getElementType();
  if (isBuffer(tile) && !hasPaddingBits(element)) {
    memref::CopyOp::create(*this, tile, target);
    return;
  }
  forEachLane(lanes, [&](ValueRange lane) {
    memref::StoreOp::create(*this, read(tile, lane), target, lane);
  });
}

void TileBuilder::write(Value tile, Value buffer) {
  write(tile, buffer, activeLanes(cast<ShapedType>(buffer.getType())));
}
