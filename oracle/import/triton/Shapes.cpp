// The ops that make tiles, and those that only move their lanes.
#include "oracle/import/triton/Shared.h"

using namespace memproof::oracle;
using namespace memproof::oracle::tt;
using mlir::Value;

static constexpr llvm::StringLiteral kKeepsOrder =
    "a tt.reshape or a tt.cat that may reorder its lanes keeps their order";

/// Defines the result of `op` by where each lane is in its operand.
static void rearrange(Importer &importer, mlir::Operation *op,
                      llvm::function_ref<Regs(Point)> from) {
  define(importer, op->getResult(0), [&](Point point) {
    return importer.lane(op->getOperand(0), from(point));
  });
}

static void importRange(Importer &importer, mlir::Operation *op) {
  const int64_t start = numberOf(op, "start").value_or(0);
  const Value result = op->getResult(0);
  Builder &b = importer.b;
  if (require(importer, op,
              shapeOf(result).equals(numberOf(op, "end").value_or(0) - start)))
    define(importer, result, [&](Point point) {
      return b.resize(b.add(point[0], b.index(start)), kIndexWidth,
                      elementOf(result.getType()).width);
    });
}

static void importBroadcast(Importer &importer, mlir::Operation *op) {
  const llvm::ArrayRef<int64_t> from = shapeOf(op->getOperand(0));
  if (require(importer, op,
              std::ranges::equal(
                  from, shapeOf(op->getResult(0)),
                  [](int64_t x, int64_t y) { return x == 1 || x == y; })))
    rearrange(importer, op, [&](Point point) {
      Regs indices(point);
      for (auto [index, size] : llvm::zip(indices, from))
        if (size == 1)
          index = importer.b.index(0);
      return indices;
    });
}

static void importTranspose(Importer &importer, mlir::Operation *op) {
  const llvm::ArrayRef<int32_t> order = numbersOf(op, "order");
  if (require(importer, op, isTransposition(op)))
    rearrange(importer, op, [&](Point point) {
      Regs indices(point.size());
      for (auto [index, dim] : llvm::zip(point, order))
        indices[dim] = index;
      return indices;
    });
}

/// Also for the ops that only add or drop dimensions of size 1.
static void importReshape(Importer &importer, mlir::Operation *op) {
  const llvm::ArrayRef<int64_t> from = shapeOf(op->getOperand(0)),
                                to = shapeOf(op->getResult(0));
  if (!require(importer, op, llvm::product_of(from) == llvm::product_of(to)))
    return;
  if (attributeOf(op, "allow_reorder"))
    importer.assume(kKeepsOrder);
  auto isLong = [](int64_t size) { return size != 1; };
  const bool keepsDimensions =
      llvm::equal(llvm::make_filter_range(from, isLong),
                  llvm::make_filter_range(to, isLong));
  Builder &b = importer.b;
  rearrange(importer, op, [&](Point point) {
    Regs indices(from.size(), b.index(0)), kept;
    Reg rank = b.index(0);
    for (auto [index, size] : llvm::zip(point, to))
      if (!keepsDimensions)
        rank = b.add(b.mul(rank, b.index(size)), index);
      else if (isLong(size))
        kept.push_back(index);
    for (auto [index, size] : llvm::reverse(llvm::zip(indices, from)))
      if (!keepsDimensions) {
        index = b.binary(Op::URem, rank, b.index(size));
        rank = b.binary(Op::UDiv, rank, b.index(size));
      } else if (isLong(size)) {
        index = kept.pop_back_val();
      }
    return indices;
  });
}

/// Whether `pairs` has the shape of `single`, and then a dimension of size 2.
static bool isPairOf(Value pairs, Value single) {
  const llvm::ArrayRef<int64_t> shape = shapeOf(pairs);
  return !shape.empty() && shape.back() == 2 &&
         shape.drop_back() == shapeOf(single);
}

static void importJoin(Importer &importer, mlir::Operation *op) {
  Builder &b = importer.b;
  if (require(importer, op, isPairOf(op->getResult(0), op->getOperand(0))))
    define(importer, op->getResult(0), [&](Point point) {
      const Reg first = importer.lane(op->getOperand(0), point.drop_back()),
                second = importer.lane(op->getOperand(1), point.drop_back());
      return b.choose(b.equal(point.back(), b.index(0)), first, second);
    });
}

static void importSplit(Importer &importer, mlir::Operation *op) {
  for (const mlir::OpResult result : op->getResults())
    if (require(importer, op, isPairOf(op->getOperand(0), result)))
      define(importer, result, [&](Point point) {
        Regs indices(point);
        indices.push_back(importer.b.index(result.getResultNumber()));
        return importer.lane(op->getOperand(0), indices);
      });
}

static void importCat(Importer &importer, mlir::Operation *op) {
  const llvm::ArrayRef<int64_t> half = shapeOf(op->getOperand(0));
  if (!require(importer, op,
               half.size() == 1 &&
                   shapeOf(op->getResult(0)).equals(2 * half[0])))
    return;
  importer.assume(kKeepsOrder);
  Builder &b = importer.b;
  define(importer, op->getResult(0), [&](Point point) {
    const Reg size = b.index(half[0]),
              index = b.binary(Op::URem, point[0], size);
    const Reg first = importer.lane(op->getOperand(0), index),
              second = importer.lane(op->getOperand(1), index);
    return b.choose(b.less(point[0], size), first, second);
  });
}

static void importGather(Importer &importer, mlir::Operation *op) {
  const uint64_t axis = numberOf(op, "axis").value_or(-1);
  const Value source = op->getOperand(0), result = op->getResult(0);
  if (!require(importer, op,
               axis < shapeOf(result).size() &&
                   shapeOf(source).size() == shapeOf(result).size()))
    return;
  Builder &b = importer.b;
  // An index that is out of range picks some other lane, and does not trap.
  define(importer, result, [&](Point point) {
    const Reg given = importer.lane(op->getOperand(1), point);
    const Reg index = b.resize(given, b.widthOf(given), kIndexWidth, Op::SExt),
              isInside = b.below(index, b.index(shapeOf(source)[axis]));
    Regs indices(point);
    indices[axis] =
        b.choose(b.choose(b.isPoison(index), b.truth(false), isInside), index,
                 b.index(0));
    const Reg value = importer.lane(source, indices);
    return b.choose(
        isInside, value,
        anyValue(importer, "tt.gather", {index, value}, b.widthOf(value)));
  });
}

static void importLayoutChange(Importer &importer, mlir::Operation *op) {
  const Value from = op->getOperand(0), to = op->getResult(0);
  useScratch(importer, op);
  if (require(importer, op,
              shapeOf(from) == shapeOf(to) &&
                  elementOf(from.getType()) == elementOf(to.getType())))
    importer.set(to, importer.get(from));
}

void tt::addShapeOps(Registry &registry) {
  add(registry, "tt.make_range", {0}, importRange);
  add(registry, "tt.splat", {1}, [](Importer &importer, mlir::Operation *op) {
    rearrange(importer, op, [](Point) { return Regs{}; });
  });
  add(registry, "tt.broadcast", {1}, importBroadcast);
  add(registry, "tt.trans", {1}, importTranspose);
  for (const char *name : {"tt.expand_dims", "tt.reshape", "tt.unsplat"})
    add(registry, name, {1}, importReshape);
  add(registry, "tt.join", {2}, importJoin);
  add(registry, "tt.split", {1, 1, 2}, importSplit);
  add(registry, "tt.cat", {2}, importCat);
  add(registry, "tt.gather", {2}, [](Importer &importer, mlir::Operation *op) {
    useScratch(importer, op);
    importGather(importer, op);
  });
  for (const char *name : {"ttg.convert_layout", "amdg.in_thread_transpose"})
    add(registry, name, {1}, importLayoutChange);
}
