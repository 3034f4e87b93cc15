// The ops that only move lanes. They take pointers as they take numbers.
#include "ir/cutile/Translator.h"

#include "mlir/IR/TypeUtilities.h"

using namespace memproof;
using namespace memproof::cutile;
using mlir::AffineExpr;
using mlir::Value;
namespace arith = mlir::arith;
using Position = llvm::SmallVector<AffineExpr>;

static Shape resultShapeOf(Translator &t) {
  t.convert(t.typeOf(t.result()));
  return t.typeOf(t.result()).shape;
}

/// `move(t, op, lanes, shape)` gives the lanes of the result.
template <typename Move>
static Translator::Handler moving(Move move) {
  return [move](Translator &t, const Op &op) {
    Item item = t.tile(t.operand("in"));
    item.value = move(t, op, item.value, resultShapeOf(t));
    t.define(t.result(), item);
  };
}

/// Leads each lane of the result to the same place in `from`.
static Position identityOn(Translator &t, Value from, Shape shape) {
  t.require(shapeOf(from).size() == shape.size(), "changes the rank");
  return Position(t.b.getMultiDimIdentityMap(shape.size()).getResults());
}

static Value broadcast(Translator &t, const Op &, Value from, Shape shape) {
  Position position = identityOn(t, from, shape);
  for (auto [index, old, size] : llvm::zip(position, shapeOf(from), shape)) {
    t.require(old == size || old == 1, "stretches a size other than 1");
    if (old != size)
      index = t.b.getAffineConstantExpr(0);
  }
  return t.rearrange(from, shape, position);
}

static Value permute(Translator &t, const Op &op, Value from, Shape shape) {
  Position position = identityOn(t, from, shape);
  const Numbers &order = op["order"].numbers;
  t.require(std::ranges::is_permutation(
                order, llvm::to_vector(llvm::seq(std::ssize(shape)))),
            "needs a permutation");
  for (auto [dim, old] : llvm::enumerate(order)) {
    t.require(shapeOf(from)[old] == shape[dim], "changes a size");
    position[old] = t.b.getAffineDimExpr(dim);
  }
  return t.rearrange(from, shape, position);
}

/// Its indices count slices, and not lanes.
static Value extract(Translator &t, const Op &, Value from, Shape shape) {
  Position position = identityOn(t, from, shape);
  llvm::SmallVector<Value> slices;
  for (auto [dim, size] : llvm::enumerate(shape)) {
    slices.push_back(t.index(t.operand("in", dim + 1)));
    position[dim] = position[dim] + t.b.getAffineSymbolExpr(dim) * size;
  }
  return t.rearrange(from, shape, position, slices);
}

/// Pointers into two allocations can be mixed only by one condition for all.
static void defineChoice(Translator &t, Value condition, Item first,
                         const Item &second) {
  first.value = t.create("arith.select", {condition, first.value, second.value},
                         first.value.getType());
  t.require(!first.memory == !second.memory, "mixes pointers and numbers");
  if (first.memory != second.memory) {
    if (!shapeOf(condition).empty())
      t.lack("a tile with pointers into several allocations");
    const Value ours = t.baseOf(first.memory), theirs = t.baseOf(second.memory);
    first.memory =
        t.create("arith.select", {condition, ours, theirs}, ours.getType());
    first.alignment = std::min(first.alignment, second.alignment);
  }
  t.define(t.result(), first);
}

static void concatenate(Translator &t, const Op &op) {
  const Shape shape = resultShapeOf(t);
  const auto axis = static_cast<size_t>(op.number("axis"));
  t.require(axis < shape.size(), "has no such dimension");
  std::array halves{t.tile(t.operand("in", 0)), t.tile(t.operand("in", 1))};
  int64_t start = 0, middle = 0;
  for (Item &half : halves) {
    Position position = identityOn(t, half.value, shape);
    Numbers own(shapeOf(half.value));
    const int64_t size = std::exchange(own[axis], shape[axis]);
    t.require(Shape(own) == shape, "needs tiles that differ in one dimension");
    position[axis] = (position[axis] - start) % size;
    half.value = t.rearrange(half.value, shape, position);
    middle = std::exchange(start, start + size);
  }
  t.require(start == shape[axis], "changes the number of lanes");
  const Value isFirst = t.compare(arith::CmpIPredicate::ult,
                                  t.iota(start, t.b.getIndexType()), middle);
  defineChoice(t, t.spread(isFirst, shape, axis), halves[0], halves[1]);
}

/// The bytes of each of `lanes`, given that they are `bytes` in all.
static int64_t bytesPerLane(Translator &t, mlir::Type lanes, Shape bytes) {
  auto tile = mlir::dyn_cast<mlir::RankedTensorType>(lanes);
  t.require(tile && tile.getRank() == 1 && bytes.size() == 1 &&
                tile.getElementType().isIntOrFloat(),
            "needs numbers in one dimension");
  if (tile.getElementTypeBitWidth() == 1)
    t.lack("packing i1");
  const int64_t count = tile.getElementTypeBitWidth() / 8;
  t.require(count > 1 && tile.getDimSize(0) * count == bytes[0],
            "changes the number of bytes");
  return count;
}

static Value pack(Translator &t, const Op &, Value from, Shape shape) {
  const int64_t count = bytesPerLane(t, from.getType(), shape);
  const mlir::Type word = t.b.getIntegerType(8 * count),
                   words = t.tileOf(shape, word);
  const Value whole = t.rearrange(
      t.create("arith.bitcast", from, t.tileOf(shapeOf(from), word)), shape,
      t.b.getAffineDimExpr(0).floorDiv(count));
  const Value shifts = t.constant(
      words, llvm::map_to_vector(llvm::seq(shape[0]), [&](int64_t byte) {
        return static_cast<uint64_t>(8 * (byte % count));
      }));
  return t.create("arith.trunci",
                  t.create("arith.shrui", {whole, shifts}, words),
                  t.tileOf(shape, t.b.getI8Type()));
}

static Value unpack(Translator &t, const Op &, Value from, Shape shape) {
  const mlir::Type type = t.convert(t.typeOf(t.result()));
  const int64_t count = bytesPerLane(t, type, shapeOf(from));
  const mlir::Type words = t.tileOf(shape, t.b.getIntegerType(8 * count));
  Value whole = t.constant(words, 0);
  for (int64_t byte = 0; byte < count; ++byte) {
    const Value part = t.create(
        "arith.extui",
        t.rearrange(from, shape, t.b.getAffineDimExpr(0) * count + byte),
        words);
    const Value shift = t.constant(words, 8 * byte);
    whole =
        t.create("arith.ori",
                 {whole, t.create("arith.shli", {part, shift}, words)}, words);
  }
  return t.create("arith.bitcast", whole, type);
}

void cutile::addShapes(Translator::Handlers &handlers) {
  handlers["reshape"] =
      moving([](Translator &t, const Op &, Value from, Shape shape) {
        return t.reshape(from, shape);
      });
  handlers["broadcast"] = moving(broadcast);
  handlers["permute"] = moving(permute);
  handlers["extract"] = moving(extract);
  handlers["pack"] = moving(pack);
  handlers["unpack"] = moving(unpack);
  handlers["cat"] = concatenate;
  handlers["select"] = [](Translator &t, const Op &) {
    defineChoice(t, t.numbers(t.operand("in", 0)), t.tile(t.operand("in", 1)),
                 t.tile(t.operand("in", 2)));
  };
}
