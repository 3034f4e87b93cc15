#include "passes/lowering/TileBuilder.h"

#include "passes/support/Sizes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;

static bool isBuffer(Value tile) { return isa<MemRefType>(tile.getType()); }

Value TileBuilder::index(int64_t value) {
  return arith::ConstantIndexOp::create(*this, value);
}

Value TileBuilder::materialize(OpFoldResult index) {
  return getValueOrCreateConstantIndexOp(*this, getLoc(), index);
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
  const llvm::ConstantRange range = facts.rangeOf(extent);
  auto limit = [&](const APInt &bound) {
    return std::clamp<int64_t>(bound.getSExtValue(), 0, size);
  };
  if (limit(range.getSignedMin()) == limit(range.getSignedMax()))
    return getIndexAttr(limit(range.getSignedMin()));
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

/// The remainder of `offset` by `size` that is not negative.
Value TileBuilder::reduceOffset(Value offset, OpFoldResult size) {
  const std::optional<int64_t> cells = getConstantIntValue(size);
  const llvm::ConstantRange range = facts.rangeOf(offset);
  if (cells && range.getUnsignedMax().ult(*cells))
    return offset;
  if (cells > 0 && range.isSingleElement())
    return index(llvm::mod(range.getSingleElement()->getSExtValue(), *cells));
  // An empty dimension is harmless while no lane is active.
  const Value divisor =
      cells ? index(std::max<int64_t>(*cells, 1))
            : arith::MaxSIOp::create(*this, cast<Value>(size), index(1));
  const Value remainder = arith::RemSIOp::create(*this, offset, divisor);
  if (range.isAllNonNegative())
    return remainder;
  const Value isNegative = arith::CmpIOp::create(
      *this, arith::CmpIPredicate::slt, remainder, index(0));
  const Value raised =
      arith::AddIOp::create(*this, remainder, materialize(size));
  return arith::SelectOp::create(*this, isNegative, raised, remainder);
}

/// How many active lanes lie from `start` to the end of the wrapping dimension.
OpFoldResult TileBuilder::lanesBeforeWrap(const Rectangle &rectangle,
                                          Value start, OpFoldResult size) {
  const OpFoldResult lanes = rectangle.lanes[*rectangle.wrap];
  const uint64_t most = facts.rangeOf(lanes).getUnsignedMax().getZExtValue();
  const uint64_t latest = facts.rangeOf(start).getUnsignedMax().getZExtValue();
  const std::optional<int64_t> cells = getConstantIntValue(size);
  if (most <= 1 ||
      (cells && std::cmp_less_equal(llvm::SaturatingAdd(latest, most), *cells)))
    return lanes;

  const Value room = createOrFold<arith::SubIOp>(materialize(size), start);
  Value head = createOrFold<arith::MinSIOp>(materialize(lanes), room);
  // With all lanes off the offset may be poison, but a copy's size may not.
  if (!getConstantIntValue(start))
    for (const OpFoldResult count : rectangle.lanes)
      if (auto dynamic = dyn_cast<Value>(count)) {
        const Value isOff = arith::CmpIOp::create(
            *this, arith::CmpIPredicate::eq, dynamic, index(0));
        head = arith::SelectOp::create(*this, isOff, index(0), head);
      }
  return getAsOpFoldResult(head);
}

SmallVector<Piece, 2> TileBuilder::piecesOf(const Rectangle &rectangle) {
  if (llvm::any_of(rectangle.lanes, isZeroInteger))
    return {};
  SmallVector<Value> offsets(rectangle.offsets);
  Extents firstLane(offsets.size(), getIndexAttr(0));
  Extents lanes = rectangle.lanes;
  auto piece = [&] {
    return Piece{window(rectangle.base, offsets, lanes), firstLane, lanes};
  };
  if (!rectangle.wrap)
    return {piece()};

  const size_t dim = *rectangle.wrap;
  const OpFoldResult size =
      memref::getMixedSize(*this, getLoc(), rectangle.base, dim);
  const OpFoldResult all = lanes[dim];
  offsets[dim] = reduceOffset(offsets[dim], size);
  lanes[dim] = lanesBeforeWrap(rectangle, offsets[dim], size);
  const Piece head = piece();
  if (lanes[dim] == all)
    return {head};
  offsets[dim] = index(0);
  firstLane[dim] = lanes[dim];
  const Value active = materialize(all);
  lanes[dim] = getAsOpFoldResult(
      createOrFold<arith::SubIOp>(active, materialize(firstLane[dim])));
  return {head, piece()};
}

Value TileBuilder::lanesIn(Value tile, const Piece &piece) {
  if (!isBuffer(tile) ||
      piece.lanes == activeLanes(cast<ShapedType>(tile.getType())))
    return tile;
  const Extents strides(piece.lanes.size(), getIndexAttr(1));
  return memref::SubViewOp::create(*this, tile, piece.firstLane, piece.lanes,
                                   strides)
      .getResult();
}

void TileBuilder::forEachLane(const Extents &lanes,
                              function_ref<void(ValueRange)> body) {
  const InsertionGuard guard(*this);
  SmallVector<Value> lane;
  for (const OpFoldResult count : lanes) {
    const Value begin = index(0), end = materialize(count);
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
