// Numbers, conditions and data. Pointers.cpp has the rest.
#include "fuzz/generator/triton/Expressions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace memproof::fuzz;

using Self = TritonExpressions;
using Predicate = arith::CmpIPredicate;

/// No tile has more lanes, so that a test stays quick.
constexpr int64_t kMostLanes = 4096;

static bool isFloat(Type type) {
  return isa<FloatType>(getElementTypeOrSelf(type));
}

static Shape shapeOf(Type type) { return TritonBuilder::shapeOf(type); }

static Type reshaped(Type type, const Shape &shape) {
  return TritonBuilder::shaped(shape, getElementTypeOrSelf(type));
}

Value Self::number(int depth) {
  if (depth > 0 && choices.oneIn(3))
    return nextNumber(number(depth - 1), depth - 1);
  return choices.oneIn(4) ? b.word(choices.among({1, 0, 2, 3, -1}))
                          : variables.find(b.getI32Type());
}

Value Self::nextNumber(Value old, int depth) {
  if (!swarm.has(Feature::Arithmetic) || !choices.oneIn(2)) {
    const Value term = choices.oneIn(2) ? number(depth) : b.word(1);
    return b.binary(choices.oneIn(3) ? "subi" : "addi", old, term);
  }
  switch (choices.below(3)) {
  case 0: {
    const Value operand = b.word(choices.among({2, 3, -2}));
    return b.binary(choices.among({"muli", "divsi", "remsi", "andi"}), old,
                    operand);
  }
  case 1: {
    const Value other = number(depth);
    return b.binary(choices.among({"minsi", "maxsi", "xori"}), old, other);
  }
  default:
    const Value test = condition({}, 0);
    return arith::SelectOp::create(b, test, old, number(depth));
  }
}

Value Self::condition(const Shape &shape, int depth) {
  if (const Value known = variables.find(b.shaped(shape, b.getI1Type()));
      known && choices.oneIn(2))
    return known;
  if (!shape.empty() && choices.oneIn(4))
    return b.splat(condition({}, depth), shape);
  const Type type = b.shaped(shape, b.getI32Type());
  const Value left = depth > 0 && !isFloat(setting.cell) && choices.oneIn(2)
                         ? data(type, depth)
                     : shape.empty() ? number(depth)
                                     : positions(shape);
  const Value right =
      choices.oneIn(3)
          ? b.splat(number(0), shape)
          : b.constant(type, choices.among({0, 0, 1, 2, 4, 8, 16, 1 << 16}));
  const Predicate predicate =
      choices.among({Predicate::slt, Predicate::slt, Predicate::sge,
                     Predicate::sge, Predicate::sgt, Predicate::sle,
                     Predicate::eq, Predicate::ne, Predicate::ult});
  return variables.keep(arith::CmpIOp::create(b, predicate, left, right));
}

Value Self::mask(const Shape &shape) {
  if (!choices.oneIn(3))
    return {};
  return choices.oneIn(2) ? b.splat(condition({}, 0), shape)
                          : condition(shape, 0);
}

Value Self::arithmetic(Value left, Value right) {
  if (!swarm.has(Feature::Arithmetic))
    return b.binary(isFloat(left.getType()) ? "addf" : "addi", left, right);
  return b.binary(
      isFloat(left.getType())
          ? choices.among(
                {"addf", "addf", "mulf", "mulf", "subf", "maxnumf", "minimumf"})
          : choices.among({"addi", "addi", "addi", "muli", "subi", "maxsi",
                           "minsi", "minui", "andi", "xori"}),
      left, right);
}

StringRef Self::combiner(Type type) {
  return isFloat(type) ? choices.among({"addf", "addf", "maxnumf", "minimumf"})
                       : choices.among({"addi", "addi", "maxsi", "minsi",
                                        "xori", "andi"});
}

/// Data that owes nothing to memory.
Value Self::computed(Type type) {
  const Shape shape = shapeOf(type);
  if (choices.oneIn(3))
    return b.constant(type, choices.among({0, 0, 1, 3, -2}));
  const Value value =
      shape.empty() || choices.oneIn(2) ? b.splat(number(), shape)
      : shape.size() == 1 ? b.range(choices.among({0, 0, 3}), shape[0])
                          : positions(shape);
  return b.convert(value, getElementTypeOrSelf(type));
}

Value Self::leaf(Type type, int depth) {
  if (const Value known = variables.find(type); known && choices.oneIn(2))
    return known;
  if (shapeOf(type).size() > 2)
    return broadcast(type, depth);
  const Weights &weights = setting.weights;
  if (choices.below(weights.load + weights.computed) >= weights.load ||
      (isFloat(setting.cell) && !isFloat(type)))
    return computed(type);
  return b.convert(load(anyPointer(shapeOf(type))), getElementTypeOrSelf(type));
}

Value Self::conversion(Type type, int depth) {
  const Type from = isFloat(type)
                        ? choices.among<Type>({b.getF16Type(), b.getF32Type()})
                        : b.getIntegerType(choices.among({64, 8, 32}));
  const Value value = data(b.shaped(shapeOf(type), from), depth);
  return b.convert(value, getElementTypeOrSelf(type), choices.oneIn(3));
}

Value Self::reduction(Type type, int depth) {
  Shape shape = shapeOf(type);
  if (shape.size() > 2 || llvm::product_of(shape) * setting.inner > kMostLanes)
    return leaf(type, depth);
  const unsigned axis = shape.size() - choices.below(shape.size() + 1);
  shape.insert(shape.begin() + axis, setting.inner);
  // To reduce what is only broadcast would say little.
  const Type wider = reshaped(type, shape);
  const Value tile = shape.size() > 2   ? nextData(leaf(wider, 0), 0)
                     : choices.oneIn(2) ? data(wider, depth)
                                        : leaf(wider, 0);
  return b.reduce(tile, axis, combiner(type));
}

Value Self::broadcast(Type type, int depth) {
  const Shape shape = shapeOf(type);
  if (shape.size() < 2)
    return b.splat(data(getElementTypeOrSelf(type), depth), shape);
  Shape rest = shape;
  const unsigned axis = choices.below(shape.size());
  rest.erase(rest.begin() + axis);
  return b.broadcast(b.expand(data(reshaped(type, rest), depth), axis), shape);
}

Value Self::rearrangement(Type type, int depth) {
  const Shape shape = shapeOf(type);
  if (shape.empty())
    return leaf(type, depth);
  if (choices.oneIn(4)) {
    const Value left = data(type, depth);
    const Value pairs = b.join(left, leaf(type, 0));
    return b.split(pairs, choices.below(2));
  }
  if (shape.size() == 2 && !choices.oneIn(3))
    return b.transpose(data(reshaped(type, {shape[1], shape[0]}), depth),
                       {1, 0});
  const int64_t lanes = llvm::product_of(shape);
  const Shape other = shape.size() == 1 || choices.oneIn(2)
                          ? Shape{2, lanes / 2}
                          : Shape{lanes};
  return b.reshape(data(reshaped(type, other), depth), shape);
}

/// Each lane depends on other lanes of its operand.
Value Self::lookup(Type type, int depth) {
  const Shape shape = shapeOf(type);
  if (shape.empty())
    return leaf(type, depth);
  const unsigned axis = choices.below(shape.size());
  const Value tile = data(type, depth);
  if (choices.oneIn(2)) {
    const StringRef name = combiner(type);
    return b.scan(tile, axis, name, choices.oneIn(3));
  }
  const Type words = b.shaped(shape, b.getI32Type());
  const Value any = type == words ? leaf(words, 0) : computed(words);
  const Value indices =
      b.binary("andi", any, b.constant(words, shape[axis] - 1));
  return type == words && shape.size() == 1 && choices.oneIn(2)
             ? b.histogram(indices, mask(shape))
             : b.gather(tile, indices, axis);
}

Value Self::dotOperand(const Shape &shape) {
  switch (choices.below(8)) {
  case 5:
    return b.transpose(load(anyPointer({shape[1], shape[0]})), {1, 0});
  case 6:
    return b.convert(leaf(b.shaped(shape, b.getF32Type()), 0), setting.cell);
  case 7:
    return nextData(load(anyPointer(shape)), 0);
  default:
    return load(anyPointer(shape));
  }
}

Value Self::dot(Value sum) {
  const Shape shape = shapeOf(sum.getType());
  const Value left = dotOperand({shape[0], setting.inner});
  return b.dot(left, dotOperand({setting.inner, shape[1]}), sum);
}

static bool suitsDot(Type type) {
  constexpr int64_t kLeastSize = 16;
  const Shape shape = shapeOf(type);
  return getElementTypeOrSelf(type).isF32() && shape.size() == 2 &&
         std::min(shape[0], shape[1]) >= kLeastSize;
}

Value Self::nextData(Value old, int depth) {
  const Type type = old.getType();
  if (depth > 0 && setting.weights.dot != 0 && suitsDot(type) &&
      !choices.oneIn(3))
    return dot(old);
  const Value other = data(type, depth);
  if (choices.oneIn(6))
    return arith::SelectOp::create(b, condition(), old, other);
  return choices.oneIn(4) ? arithmetic(other, old) : arithmetic(old, other);
}

Value Self::data(Type type, int depth) {
  if (depth-- == 0)
    return leaf(type, 0);
  const Weights &w = setting.weights;
  const Shape shape = shapeOf(type);
  const Value value = [&]() -> Value {
    switch (swarm.pick(choices, {w.load + w.computed, w.arithmetic, w.select,
                                 w.conversion, w.comparison, w.reduction,
                                 w.broadcast, w.rearrangement, w.lookup,
                                 suitsDot(type) ? w.dot : 0})) {
    case 0:
      return leaf(type, depth);
    case 1:
      return nextData(data(type, depth), depth);
    case 2: {
      const Value test = condition(choices.oneIn(3) ? shape : Shape(), depth);
      const Value first = data(type, depth);
      return arith::SelectOp::create(b, test, first, leaf(type, 0));
    }
    case 3:
      return conversion(type, depth);
    case 4:
      return b.convert(condition(shape, depth + 1), getElementTypeOrSelf(type));
    case 5:
      return reduction(type, depth);
    case 6:
      return broadcast(type, depth);
    case 7:
      return rearrangement(type, depth);
    case 8:
      return lookup(type, depth);
    default:
      return dot(choices.oneIn(2) ? leaf(type, 0) : b.constant(type, 0));
    }
  }();
  // A scalar that is kept would be taken for a number.
  return shape.empty() ? value : variables.keep(value);
}
