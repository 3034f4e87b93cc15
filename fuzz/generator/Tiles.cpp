#include "fuzz/generator/Tiles.h"

#include "ir/tile/TileOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

static RankedTensorType tileType(ArrayRef<int64_t> shape,
                                 const Buffer &buffer) {
  return RankedTensorType::get(shape, buffer.type().getElementType());
}

struct TileStatements::Placed {
  SmallVector<Value> offsets;
  std::optional<uint64_t> wrap;
};

TileStatements::Placed TileStatements::placeTile(const Buffer &buffer,
                                                 ArrayRef<int64_t> shape) {
  if (!choices.oneIn(7))
    return {scalars.offsetsFor(buffer, shape), std::nullopt};
  const unsigned dim = choices.below(shape.size());
  const int64_t size = buffer.type().getDimSize(dim);
  Shape spanning(shape);
  spanning[dim] = size;
  SmallVector<Value> offsets = scalars.offsetsFor(buffer, spanning);
  if (choices.oneIn(6)) {
    // From -4 to 3: the solver is slow to divide a value of 64 free bits.
    const Value low = make<arith::AndIOp>(scalars.anyIndex(), index(7));
    offsets[dim] = make<arith::SubIOp>(low, index(4));
  } else {
    offsets[dim] =
        index(choices.among<int64_t>({size - 1, -1, 1, (2 * size) - 1}));
  }
  return {offsets, dim};
}

Value TileStatements::readTile(const Buffer &buffer, ArrayRef<int64_t> shape) {
  const auto [offsets, wrap] = placeTile(buffer, shape);
  SmallVector<Value> extents;
  Value other;
  if (choices.oneIn(4)) {
    for (size_t dim = 0; dim < shape.size(); ++dim)
      extents.push_back(scalars.anyIndex());
    other = scalars.any(buffer.type().getElementType());
  }
  if (wrap)
    return make<tile::WrappedLoadOp>(tileType(shape, buffer), Type(),
                                     buffer.value, offsets, *wrap, extents,
                                     other, Value())
        .getTile();
  return make<tile::LoadOp>(tileType(shape, buffer), Type(), buffer.value,
                            offsets, extents, other, Value())
      .getTile();
}

Value TileStatements::tileOfType(RankedTensorType type) {
  const auto alike = llvm::filter_to_vector(scope.tiles, [&](Value tile) {
    return cast<ShapedType>(tile.getType()).getShape() == type.getShape();
  });
  if (!alike.empty() && !choices.oneIn(3))
    return scalars.convert(choices.among(alike), type);
  if (const std::optional<Buffer> source =
          buffers.findRoom(type.getShape(), type.getElementType(), 0);
      source && choices.below(4) > 0)
    return scope.tiles.emplace_back(readTile(*source, type.getShape()));
  if (choices.oneIn(4))
    return make<tensor::SplatOp>(scalars.any(type.getElementType()), type);
  return kernel.constant(type, choices.between(1, 9));
}

Value TileStatements::computedTile(RankedTensorType type) {
  const Value tile = tileOfType(type);
  if (choices.below(3) == 0)
    return tile;
  const Value other = tileOfType(type);
  return scope.tiles.emplace_back(scalars.combine(tile, other));
}

static SmallVector<int64_t, 2> tileShapeIn(const Buffer &buffer,
                                           Choices &choices) {
  return llvm::map_to_vector<2>(buffer.type().getShape(), [&](int64_t size) {
    return std::min(size, choices.among<int64_t>({2, 4, 2, 1, 3}));
  });
}

void TileStatements::loadTile() {
  const Buffer buffer = buffers.any();
  scope.tiles.push_back(readTile(buffer, tileShapeIn(buffer, choices)));
}

void TileStatements::storeTile() {
  Buffer buffer = buffers.any();
  Shape shape = tileShapeIn(buffer, choices);
  // An earlier tile, so that other accesses lie between a load and its use.
  if (!scope.tiles.empty() && !choices.oneIn(4)) {
    const auto type = cast<ShapedType>(choices.among(scope.tiles).getType());
    if (const auto room =
            buffers.findRoom(type.getShape(), type.getElementType(), 0)) {
      buffer = *room;
      shape = Shape(type.getShape());
    }
  }
  // Two lanes on one cell would race.
  if (buffer.mayOverlapItself())
    shape.assign(shape.size(), 1);
  const Value tile = computedTile(tileType(shape, buffer));
  SmallVector<Value> extents;
  if (choices.oneIn(5))
    for (size_t dim = 0; dim < shape.size(); ++dim)
      extents.push_back(scalars.anyIndex());
  const auto [offsets, wrap] = placeTile(buffer, shape);
  if (wrap)
    make<tile::WrappedStoreOp>(Type(), tile, buffer.value, offsets, *wrap,
                               extents, Value());
  else
    make<tile::StoreOp>(Type(), tile, buffer.value, offsets, extents, Value());
}

/// From `row` of the first dimension, and from 0 of the others.
Value TileStatements::loadAt(const Buffer &buffer, ArrayRef<int64_t> shape,
                             Value row) {
  SmallVector<Value> offsets(shape.size(), index(0));
  offsets[0] = row;
  return make<tile::LoadOp>(tileType(shape, buffer), Type(), buffer.value,
                            offsets, ValueRange(), Value(), Value())
      .getTile();
}

void TileStatements::storeAt(Value tile, const Buffer &buffer, Value row) {
  SmallVector<Value> offsets(buffer.type().getRank(), index(0));
  offsets[0] = row;
  make<tile::StoreOp>(Type(), tile, buffer.value, offsets, ValueRange(),
                      Value());
}

/// Up to `rows` in the first dimension, and at most half of it.
static SmallVector<int64_t, 2> stripIn(const Buffer &buffer, int64_t rows) {
  SmallVector<int64_t, 2> shape(buffer.type().getRank(), 1);
  if (!buffer.mayOverlapItself())
    shape[0] = std::clamp<int64_t>(buffer.type().getDimSize(0) / 2, 1, rows);
  return shape;
}

void TileStatements::touchRanges() {
  const Buffer buffer = buffers.any();
  const Shape shape = stripIn(buffer, choices.between(2, 3));
  const int64_t last = buffer.type().getDimSize(0) - shape[0];
  for (int64_t count = choices.between(2, 3); count > 0; --count) {
    const Value row = index(std::min(
        last, choices.among<int64_t>({0, shape[0], shape[0] - 1, last})));
    if (choices.oneIn(3))
      scope.tiles.push_back(loadAt(buffer, shape, row));
    else
      storeAt(tileOfType(tileType(shape, buffer)), buffer, row);
  }
}

namespace {

/// The offset `(scale * counter + shift) / divisor`.
struct Sweep {
  int64_t scale, shift = 0, divisor = 1;

  int64_t at(int64_t counter) const {
    return ((scale * counter) + shift) / divisor;
  }
};

} // namespace

void TileStatements::sweepTiles() {
  if (!kernel.mayNest())
    return storeTile();
  const Buffer buffer = buffers.any();
  const Shape shape = stripIn(buffer, choices.between(1, 2));
  const int64_t rows = shape[0], last = buffer.type().getDimSize(0) - rows;
  const auto sweep = choices.among<Sweep>({{rows},
                                           {1},
                                           {-rows, last},
                                           {1, 1, 2},
                                           {0},
                                           {rows},
                                           {rows + 1},
                                           {1, 0, 2}});
  const int64_t step = choices.oneIn(4) ? 2 : 1;
  int64_t end = 0;
  while (end < 3 * step && sweep.at(end) >= 0 && sweep.at(end) <= last)
    end += step;

  auto loop = make<scf::ForOp>(index(0), index(end), index(step));
  kernel.inside(loop.getBody(), [&] {
    Value row = loop.getInductionVar();
    scope.counters.push_back({row, std::max<int64_t>(end, 1)});
    if (sweep.scale != 1)
      row = make<arith::MulIOp>(row, index(sweep.scale));
    if (sweep.shift != 0)
      row = make<arith::AddIOp>(row, index(sweep.shift));
    if (sweep.divisor != 1)
      row = make<arith::DivUIOp>(row, index(sweep.divisor));
    // Any other access to its memory would keep the iterations in order.
    const RankedTensorType type = tileType(shape, buffer);
    Value tile = choices.oneIn(3)
                     ? tileOfType(type)
                     : kernel.constant(type, choices.between(1, 9));
    if (choices.oneIn(4))
      tile = scalars.combine(loadAt(buffer, shape, row), tile);
    storeAt(tile, buffer, row);
    if (choices.oneIn(6))
      statements.emit(1, 1);
    make<scf::YieldOp>();
  });
}

Buffer TileStatements::bufferHolding(Value tile) {
  const auto type = cast<ShapedType>(tile.getType());
  const Buffer buffer = buffers.create(type.getShape(), type.getElementType());
  storeAt(tile, buffer, index(0));
  return buffer;
}

void TileStatements::allocateTile() {
  const Type element = choices.oneIn(4)
                           ? b.getIntegerType(choices.among({8, 64, 16}))
                           : kernel.mainElement;
  scope.buffers.push_back(bufferHolding(tileOfType(
      RankedTensorType::get({choices.among<int64_t>({2, 4, 3})}, element))));
}

void TileStatements::spillTile() {
  const Buffer out = buffers.any();
  const Shape shape = stripIn(out, 2);
  const RankedTensorType type = tileType(shape, out);
  Value tile = tileOfType(type);
  for (int64_t count = choices.between(1, 2); count > 0; --count) {
    const Buffer spilled = bufferHolding(tile);
    if (choices.oneIn(4))
      storeTile();
    const Value reloaded = loadAt(spilled, shape, index(0));
    tile = choices.oneIn(2) ? scalars.combine(reloaded, tileOfType(type))
                            : reloaded;
    // A deallocation waits for everything before it.
    if (spilled.value.getDefiningOp<memref::AllocOp>() && choices.oneIn(2))
      kernel.release(spilled);
  }
  storeAt(tile, out,
          scalars.indexBelow(out.type().getDimSize(0) - shape[0] + 1));
}

void TileStatements::moveRaggedTile() {
  const Buffer buffer = scope.ragged.empty()
                            ? buffers.any()
                            : Buffer{choices.among(scope.ragged)};
  const MemRefValue memref = buffer.value;
  if (memref.getType().getRank() != 1 || buffer.mayOverlapItself())
    return storeTile();
  const auto type =
      RankedTensorType::get({4}, memref.getType().getElementType());
  const Value offset = scalars.indexBelow(4);
  const Value rest =
      make<arith::SubIOp>(make<memref::DimOp>(memref, index(0)), offset);
  // Without `other` the lanes past the end are poison, and must go nowhere.
  const Value other =
      choices.oneIn(2) ? Value() : scalars.any(type.getElementType());
  Value tile =
      make<tile::LoadOp>(type, Type(), memref, offset, rest, other, Value())
          .getTile();
  if (other)
    scope.tiles.push_back(tile);
  tile = scalars.combine(tile, tileOfType(type));
  make<tile::StoreOp>(Type(), tile, memref, offset, rest, Value());
}

/// How many lanes, up to `most`, can surely have a cell each.
static int64_t distinctLanes(const Buffer &buffer, int64_t most) {
  return std::min(
      most, buffer.mayOverlapItself() ? 1 : buffer.type().getNumElements());
}

/// For `lanes` different count.
SmallVector<Value> TileStatements::laneIndices(const Buffer &buffer,
                                               int64_t lanes) {
  const int64_t count = buffer.type().getNumElements();
  const int64_t first = choices.below(count),
                step = choices.oneIn(2) ? count - 1 : 1;
  const auto type = RankedTensorType::get({lanes}, b.getIndexType());
  SmallVector<Value> indices;
  int64_t stride = count;
  for (const int64_t size : buffer.type().getShape()) {
    stride /= size;
    SmallVector<int64_t> values;
    for (int64_t lane = 0; lane < lanes; ++lane)
      values.push_back((first + lane * step) % count / stride % size);
    indices.push_back(
        make<arith::ConstantOp>(DenseIntElementsAttr::get(type, values)));
  }
  return indices;
}

/// Null, or a mask that depends on data.
Value TileStatements::laneMask(int64_t lanes) {
  if (!choices.oneIn(4))
    return {};
  const auto type = RankedTensorType::get({lanes}, kernel.mainElement);
  return make<arith::CmpIOp>(arith::CmpIPredicate::sgt, tileOfType(type),
                             kernel.constant(type, 2));
}

void TileStatements::gatherTile() {
  const Buffer buffer = buffers.any();
  const int64_t lanes = 2;
  const SmallVector<Value> indices = laneIndices(buffer, lanes);
  const Value mask = laneMask(lanes);
  const Value other =
      mask ? scalars.any(buffer.type().getElementType()) : Value();
  scope.tiles.push_back(make<tile::GatherOp>(tileType({lanes}, buffer), Type(),
                                             buffer.value, indices, mask, other,
                                             Value())
                            .getTile());
}

void TileStatements::scatterTile() {
  const Buffer buffer = buffers.any();
  const int64_t lanes = distinctLanes(buffer, 2);
  const Value tile = computedTile(tileType({lanes}, buffer));
  const SmallVector<Value> indices = laneIndices(buffer, lanes);
  make<tile::ScatterOp>(Type(), tile, buffer.value, indices, laneMask(lanes),
                        Value());
}

void TileStatements::updateAtomically() {
  using tile::AtomicKind;
  using tile::Ordering;
  const Buffer buffer = buffers.any();
  const int64_t lanes = distinctLanes(buffer, choices.between(1, 2));
  const RankedTensorType type = tileType({lanes}, buffer);
  const Value tile = tileOfType(type), mask = laneMask(lanes);
  const SmallVector<Value> indices = laneIndices(buffer, lanes);
  const Ordering ordering =
      choices.among({Ordering::Relaxed, Ordering::Release, Ordering::Acquire,
                     Ordering::AcquireRelease});
  Value old;
  if (choices.oneIn(4))
    old = make<tile::AtomicCASOp>(type, Type(), ordering,
                                  kernel.constant(type, 1), tile, buffer.value,
                                  indices, mask, Value())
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
