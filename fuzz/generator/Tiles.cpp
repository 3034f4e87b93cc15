// The statements of the `tile` dialect.
#include "fuzz/generator/Generator.h"

#include "ir/tile/TileOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

static RankedTensorType tileType(ArrayRef<int64_t> shape,
                                 const Buffer &buffer) {
  return RankedTensorType::get(shape, buffer.type().getElementType());
}

Value Generator::readTile(const Buffer &buffer, ArrayRef<int64_t> shape) {
  const SmallVector<Value> offsets = offsetsFor(buffer, shape);
  SmallVector<Value> extents;
  Value other;
  if (choices.oneIn(4)) {
    for (size_t dim = 0; dim < shape.size(); ++dim)
      extents.push_back(anyIndex());
    other = scalar(buffer.type().getElementType());
  }
  return make<tile::LoadOp>(tileType(shape, buffer), Type(), buffer.value,
                            offsets, extents, other, Value())
      .getTile();
}

Value Generator::tileOfType(RankedTensorType type) {
  const auto alike = llvm::filter_to_vector(scope.tiles, [&](Value tile) {
    return cast<ShapedType>(tile.getType()).getShape() == type.getShape();
  });
  if (!alike.empty() && !choices.oneIn(3))
    return convert(choices.among(alike), type);
  if (const std::optional<Buffer> source =
          findRoom(type.getShape(), type.getElementType(), 0);
      source && choices.below(4) > 0)
    return scope.tiles.emplace_back(readTile(*source, type.getShape()));
  return constant(type, choices.between(1, 9));
}

Value Generator::computedTile(RankedTensorType type) {
  const Value tile = tileOfType(type);
  if (choices.below(3) == 0)
    return tile;
  const Value other = tileOfType(type);
  return scope.tiles.emplace_back(combine(tile, other));
}

static SmallVector<int64_t, 2> tileShapeIn(const Buffer &buffer,
                                           Choices &choices) {
  return llvm::map_to_vector<2>(buffer.type().getShape(), [&](int64_t size) {
    return std::min(size, choices.among<int64_t>({2, 4, 2, 1, 3}));
  });
}

void Generator::loadTile() {
  const Buffer buffer = anyBuffer();
  scope.tiles.push_back(readTile(buffer, tileShapeIn(buffer, choices)));
}

void Generator::storeTile() {
  Buffer buffer = anyBuffer();
  Shape shape = tileShapeIn(buffer, choices);
  // An earlier tile, so that other accesses lie between a load and its use.
  if (!scope.tiles.empty() && !choices.oneIn(4)) {
    const auto type = cast<ShapedType>(choices.among(scope.tiles).getType());
    if (const auto room = findRoom(type.getShape(), type.getElementType(), 0)) {
      buffer = *room;
      shape = Shape(type.getShape());
    }
  }
  const Value tile = computedTile(tileType(shape, buffer));
  SmallVector<Value> extents;
  if (choices.oneIn(5))
    for (size_t dim = 0; dim < shape.size(); ++dim)
      extents.push_back(anyIndex());
  make<tile::StoreOp>(Type(), tile, buffer.value, offsetsFor(buffer, shape),
                      extents, Value());
}

/// A tile that hangs over the end of its buffer, with an extent that keeps it
/// in.
void Generator::moveRaggedTile() {
  const MemRefValue memref =
      scope.ragged.empty() ? anyBuffer().value : choices.among(scope.ragged);
  if (memref.getType().getRank() != 1)
    return storeTile();
  const auto type =
      RankedTensorType::get({4}, memref.getType().getElementType());
  const Value offset = indexBelow(4);
  const Value rest =
      make<arith::SubIOp>(make<memref::DimOp>(memref, index(0)), offset);
  // Without `other` the lanes past the end are poison, and must go nowhere.
  const Value other =
      choices.oneIn(2) ? Value() : scalar(type.getElementType());
  Value tile =
      make<tile::LoadOp>(type, Type(), memref, offset, rest, other, Value())
          .getTile();
  if (other)
    scope.tiles.push_back(tile);
  tile = combine(tile, tileOfType(type));
  make<tile::StoreOp>(Type(), tile, memref, offset, rest, Value());
}

/// For `lanes` different cells.
SmallVector<Value> Generator::laneIndices(const Buffer &buffer, int64_t lanes) {
  const int64_t cells = buffer.type().getNumElements();
  const int64_t first = choices.below(cells),
                step = choices.oneIn(2) ? cells - 1 : 1;
  const auto type = RankedTensorType::get({lanes}, b.getIndexType());
  SmallVector<Value> indices;
  int64_t stride = cells;
  for (const int64_t size : buffer.type().getShape()) {
    stride /= size;
    SmallVector<int64_t> values;
    for (int64_t lane = 0; lane < lanes; ++lane)
      values.push_back((first + lane * step) % cells / stride % size);
    indices.push_back(
        make<arith::ConstantOp>(DenseIntElementsAttr::get(type, values)));
  }
  return indices;
}

/// Null, or a mask that depends on data.
Value Generator::laneMask(int64_t lanes) {
  if (!choices.oneIn(4))
    return {};
  const auto type = RankedTensorType::get({lanes}, mainElement);
  return make<arith::CmpIOp>(arith::CmpIPredicate::sgt, tileOfType(type),
                             constant(type, 2));
}

void Generator::gatherTile() {
  const Buffer buffer = anyBuffer();
  const int64_t lanes = 2;
  const SmallVector<Value> indices = laneIndices(buffer, lanes);
  const Value mask = laneMask(lanes);
  const Value other = mask ? scalar(buffer.type().getElementType()) : Value();
  scope.tiles.push_back(make<tile::GatherOp>(tileType({lanes}, buffer), Type(),
                                             buffer.value, indices, mask, other,
                                             Value())
                            .getTile());
}

void Generator::scatterTile() {
  const Buffer buffer = anyBuffer();
  const int64_t lanes = std::min<int64_t>(2, buffer.type().getNumElements());
  const Value tile = computedTile(tileType({lanes}, buffer));
  const SmallVector<Value> indices = laneIndices(buffer, lanes);
  make<tile::ScatterOp>(Type(), tile, buffer.value, indices, laneMask(lanes),
                        Value());
}

void Generator::updateAtomically() {
  using tile::AtomicKind;
  using tile::Ordering;
  const Buffer buffer = anyBuffer();
  const int64_t lanes =
      std::min(choices.between(1, 2), buffer.type().getNumElements());
  const RankedTensorType type = tileType({lanes}, buffer);
  const Value tile = tileOfType(type), mask = laneMask(lanes);
  const SmallVector<Value> indices = laneIndices(buffer, lanes);
  const Ordering ordering =
      choices.among({Ordering::Relaxed, Ordering::Release, Ordering::Acquire,
                     Ordering::AcquireRelease});
  Value old;
  if (choices.oneIn(4))
    old = make<tile::AtomicCASOp>(type, Type(), ordering, constant(type, 1),
                                  tile, buffer.value, indices, mask, Value())
              .getOld();
  else
    old = make<tile::AtomicRMWOp>(
              type, Type(),
              choices.among({AtomicKind::Add, AtomicKind::Exchange,
                             AtomicKind::MaxS, AtomicKind::Xor}),
              ordering, tile, buffer.value, indices, mask, Value())
              .getOld();
  // Masked lanes give poison.
  if (!mask)
    scope.tiles.push_back(old);
}
