// Indices, integers and conditions, and the statements on single cells.
#include "fuzz/generator/Generator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace memproof::fuzz;

/// `type` may be a tile, which gives a splat.
Value Generator::constant(Type type, int64_t value) {
  Value &cached = constants[{type.getAsOpaquePointer(), value}];
  if (cached)
    return cached;
  const Type element = getElementTypeOrSelf(type);
  TypedAttr attr = b.getIntegerAttr(
      element, APInt(64, value).trunc(
                   element.isIndex() ? 64 : element.getIntOrFloatBitWidth()));
  if (auto tile = dyn_cast<ShapedType>(type))
    attr = DenseElementsAttr::get(tile, attr);
  const OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(&function.front());
  return cached = make<arith::ConstantOp>(attr);
}

Value Generator::convert(Value value, Type type) {
  const Type from = getElementTypeOrSelf(value),
             to = getElementTypeOrSelf(type);
  if (from == to)
    return value;
  if (from.isIndex() || to.isIndex())
    return make<arith::IndexCastOp>(type, value);
  if (from.getIntOrFloatBitWidth() > to.getIntOrFloatBitWidth())
    return make<arith::TruncIOp>(type, value);
  if (choices.oneIn(2))
    return make<arith::ExtSIOp>(type, value);
  return make<arith::ExtUIOp>(type, value);
}

/// Negative and huge values included.
Value Generator::anyIndex() {
  const unsigned source = choices.below(3);
  if (source == 1 && !scope.counters.empty())
    return choices.among(scope.counters).value;
  if (source > 0)
    for (const Value scalar : scope.scalars)
      if (scalar.getType().isIndex())
        return scalar;
  return index(choices.among({2, 1, 3, 0, 4, -1, 5}));
}

Value Generator::indexBelow(int64_t limit) {
  if (limit == 1)
    return index(0);
  const unsigned source = choices.below(16);
  if (source == 15 && swarm.has(Feature::DataIndices) && !scope.scalars.empty())
    return make<arith::RemUIOp>(
        convert(choices.among(scope.scalars), b.getIndexType()), index(limit));
  if (source < 6 || scope.counters.empty())
    return index(choices.below(limit));
  const Counter counter = choices.among(scope.counters);
  if (counter.limit > limit)
    return make<arith::RemUIOp>(counter.value, index(limit));
  if (choices.oneIn(4))
    return make<arith::SubIOp>(index(limit - 1), counter.value);
  const int64_t shift = choices.between(0, limit - counter.limit);
  return shift == 0 ? counter.value
                    : make<arith::AddIOp>(counter.value, index(shift));
}

SmallVector<Value> Generator::indicesInto(const Buffer &buffer) {
  return llvm::map_to_vector(buffer.type().getShape(),
                             [&](int64_t size) { return indexBelow(size); });
}

Value Generator::scalar(Type type) {
  const unsigned source = choices.below(4);
  if (source == 0)
    return constant(type, choices.among({1, 3, 7, -1, 2, 100}));
  if ((source == 1 || profile.usesTiles) && !scope.scalars.empty())
    return convert(choices.oneIn(2) ? scope.scalars.back()
                                    : choices.among(scope.scalars),
                   type);
  // A function in token form may have no scalar loads.
  if (profile.usesTiles)
    return constant(type, 5);
  const Buffer buffer = anyBuffer();
  return convert(make<memref::LoadOp>(buffer.value, indicesInto(buffer)), type);
}

/// Works on scalars and tiles alike.
Value Generator::combine(Value x, Value y) {
  switch (swarm.has(Feature::Arithmetic) ? choices.below(16) : 0) {
  case 6:
  case 7:
  case 8:
    return make<arith::SubIOp>(x, y);
  case 9:
  case 10:
    return make<arith::XOrIOp>(x, y);
  case 11:
    return make<arith::MulIOp>(x, y);
  case 12:
    return make<arith::MaxSIOp>(x, y);
  case 13:
    return make<arith::AddIOp>(make<arith::MulIOp>(x, constant(x.getType(), 3)),
                               y);
  case 14:
    return make<arith::SelectOp>(
        make<arith::CmpIOp>(arith::CmpIPredicate::ult, x, y), x, y);
  case 15:
    return make<arith::OrIOp>(make<arith::AndIOp>(x, constant(x.getType(), 1)),
                              y);
  default:
    return make<arith::AddIOp>(x, y);
  }
}

Value Generator::condition() {
  if (choices.oneIn(2))
    for (const Value scalar : scope.scalars)
      if (scalar.getType().isInteger(1))
        return scalar;
  using Predicate = arith::CmpIPredicate;
  const Predicate predicate = choices.among(
      {Predicate::slt, Predicate::eq, Predicate::ne, Predicate::uge});
  const Value x = choices.oneIn(3) ? scalar(mainElement) : anyIndex();
  return make<arith::CmpIOp>(predicate, x,
                             constant(x.getType(), choices.between(1, 3)));
}

void Generator::loadCell() {
  const Buffer buffer = anyBuffer();
  scope.scalars.push_back(
      make<memref::LoadOp>(buffer.value, indicesInto(buffer)));
}

void Generator::updateCell() {
  const Buffer buffer = anyBuffer();
  const Type element = buffer.type().getElementType();
  Value value = scalar(element);
  if (choices.below(3) > 0)
    value = combine(value, scalar(element));
  make<memref::StoreOp>(value, buffer.value, indicesInto(buffer));
}

/// A load or a store at a position that is itself loaded.
void Generator::accessIndirectly() {
  const Buffer table = anyBuffer(), buffer = anyBuffer();
  const Value position = convert(
      make<memref::LoadOp>(table.value, indicesInto(table)), b.getIndexType());
  SmallVector<Value> cell = indicesInto(buffer);
  if (!cell.empty())
    cell.back() =
        make<arith::RemUIOp>(position, index(buffer.type().getShape().back()));
  if (choices.oneIn(2)) {
    scope.scalars.push_back(make<memref::LoadOp>(buffer.value, cell));
    return updateCell();
  }
  make<memref::StoreOp>(scalar(buffer.type().getElementType()), buffer.value,
                        cell);
}
