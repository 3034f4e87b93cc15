#include "fuzz/generator/Scalars.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace memproof::fuzz;

Value Scalars::convert(Value value, Type type) {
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

Value Scalars::anyIndex() {
  const unsigned source = choices.below(3);
  if (source == 1 && !scope.counters.empty())
    return choices.among(scope.counters).value;
  if (source > 0)
    for (const Value scalar : scope.scalars)
      if (scalar.getType().isIndex())
        return scalar;
  return index(choices.among({2, 1, 3, 0, 4, -1, 5}));
}

Value Scalars::indexBelow(int64_t limit) {
  if (limit == 1)
    return index(0);
  const unsigned source = choices.below(16);
  if (source == 15 && kernel.swarm.has(Feature::DataIndices) &&
      !scope.scalars.empty())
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

SmallVector<Value> Scalars::indicesInto(const Buffer &buffer) {
  return llvm::map_to_vector(buffer.type().getShape(),
                             [&](int64_t size) { return indexBelow(size); });
}

Value Scalars::any(Type type) {
  const unsigned source = choices.below(4);
  if (source == 0)
    return kernel.constant(type, choices.among({1, 3, 7, -1, 2, 100}));
  if ((source == 1 || kernel.usesTiles) && !scope.scalars.empty())
    return convert(choices.oneIn(2) ? scope.scalars.back()
                                    : choices.among(scope.scalars),
                   type);
  // A function in token form may have no scalar loads.
  if (kernel.usesTiles)
    return kernel.constant(type, 5);
  const Buffer buffer = buffers.any();
  return convert(make<memref::LoadOp>(buffer.value, indicesInto(buffer)), type);
}

Value Scalars::combine(Value x, Value y) {
  switch (kernel.swarm.has(Feature::Arithmetic) ? choices.below(16) : 0) {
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
    return make<arith::AddIOp>(
        make<arith::MulIOp>(x, kernel.constant(x.getType(), 3)), y);
  case 14:
    return make<arith::SelectOp>(
        make<arith::CmpIOp>(arith::CmpIPredicate::ult, x, y), x, y);
  case 15:
    return make<arith::OrIOp>(
        make<arith::AndIOp>(x, kernel.constant(x.getType(), 1)), y);
  default:
    return make<arith::AddIOp>(x, y);
  }
}

Value Scalars::condition() {
  if (choices.oneIn(2))
    for (const Value scalar : scope.scalars)
      if (scalar.getType().isInteger(1))
        return scalar;
  using Predicate = arith::CmpIPredicate;
  const Predicate predicate = choices.among(
      {Predicate::slt, Predicate::eq, Predicate::ne, Predicate::uge});
  const Value x = choices.oneIn(3) ? any(kernel.mainElement) : anyIndex();
  return make<arith::CmpIOp>(
      predicate, x, kernel.constant(x.getType(), choices.between(1, 3)));
}

SmallVector<Value> Scalars::offsetsFor(const Buffer &buffer,
                                       ArrayRef<int64_t> shape) {
  SmallVector<Value> offsets;
  for (auto [size, part] : llvm::zip(buffer.type().getShape(), shape))
    offsets.push_back(indexBelow(size - part + 1));
  return offsets;
}

std::pair<Value, int64_t> Scalars::tripCount() {
  if (!isInOpenLoop && kernel.uses(Feature::OpenLoops, 4))
    for (const BlockArgument argument : kernel.function().getArguments())
      if (argument.getType().isIndex())
        return {argument, INT64_MAX};
  const int64_t trips = choices.among({2, 3, 2, 1, 3, 2, 4, 0});
  return {index(trips), std::max<int64_t>(trips, 1)};
}
