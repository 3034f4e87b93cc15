// Kernels on arrays, and the values that their statements ask for.
#include "fuzz/generator/Kernels.h"
#include "fuzz/generator/arrays/ArrayGenerator.h"

#include "ir/contract/Contract.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace memproof::fuzz;

/// Beyond these, operands are computed.
static constexpr size_t kMostArrayArguments = 4;

void memproof::fuzz::emitTensorKernel(KernelBuilder &kernel, Scalars &scalars) {
  ArrayGenerator(kernel, scalars, ArrayGenerator::Style::Tensors).run();
}

void memproof::fuzz::emitLinalgKernel(KernelBuilder &kernel, Scalars &scalars) {
  ArrayGenerator(kernel, scalars, ArrayGenerator::Style::Linalg).run();
}

void memproof::fuzz::emitVectorKernel(KernelBuilder &kernel, Scalars &scalars) {
  ArrayGenerator(kernel, scalars, ArrayGenerator::Style::Vectors).run();
}

ArrayGenerator::ArrayGenerator(KernelBuilder &kernel, Scalars &scalars,
                               Style style)
    : Emitter(kernel), scalars(scalars), style(style) {
  for (const char *dialect : {"bufferization", "linalg", "vector"})
    b.getContext()->getOrLoadDialect(dialect);
}

ArrayRef<ArrayGenerator::Statement> ArrayGenerator::repertoire() const {
  using A = ArrayGenerator;
  static constexpr auto kTensors =
      std::to_array<Statement>({{&A::updateAny, 20},
                                {&A::overwriteBlank, 4},
                                {&A::readCell, 4},
                                {&A::takeSlice, 4},
                                {&A::hideShape, 1},
                                {&A::reshape, 3},
                                {&A::pad, 2},
                                {&A::concatenate, 1},
                                {&A::snapshot, 2},
                                {&A::chooseArray, 1},
                                {&A::readBuffer, 1},
                                {&A::writeBuffer, 1}});
  static constexpr auto kLinalg =
      std::to_array<Statement>({{&A::updateAny, 12},
                                {&A::overwriteBlank, 3},
                                {&A::readCell, 1},
                                {&A::takeSlice, 3},
                                {&A::hideShape, 1}});
  static constexpr auto kVectors =
      std::to_array<Statement>({{&A::updateAny, 8},
                                {&A::transferIn, 5},
                                {&A::accessRow, 3},
                                {&A::accessLanes, 2},
                                {&A::computeOnVectors, 2},
                                {&A::rearrangeVector, 3},
                                {&A::extractFromVector, 2},
                                {&A::insertIntoVector, 2},
                                {&A::contractVectors, 2},
                                {&A::reduceVector, 2},
                                {&A::takeSlice, 2},
                                {&A::readCell, 1}});
  if (style == Style::Tensors)
    return kTensors;
  return style == Style::Linalg ? ArrayRef<Statement>(kLinalg) : kVectors;
}

void ArrayGenerator::run() {
  onTensors =
      style == Style::Tensors || (style == Style::Vectors && choices.oneIn(3));
  areArgumentsApart = onTensors || !choices.oneIn(4);
  const int64_t width = choices.among({32, 32, 32, 32, 8, 64, 0});
  element = width == 0 ? Type(b.getF32Type()) : b.getIntegerType(width);
  kernel.beginFunction({});

  Shape shape = anyShape();
  const bool isOpen = !shape.empty() && kernel.uses(Feature::OpenLoops, 5);
  const size_t dimension = choices.below(shape.size());
  if (isOpen)
    shape[dimension] = kOpen;
  const Value first = arrayArgument(shape).value;
  if (isOpen && onTensors)
    openSize = make<tensor::DimOp>(first, index(dimension));
  else if (isOpen)
    openSize = make<memref::DimOp>(first, index(dimension));
  if (choices.oneIn(2))
    scope.scalars.push_back(newArgument(b.getIndexType()));
  if (element.isInteger() && choices.oneIn(3))
    visible.elements.push_back(newArgument(element));

  statements(style == Style::Tensors ? 2 : 1, 6);
  storeUnusedVectors();

  // What nothing has read has to reach the outside, or no mistake would show.
  Values results;
  if (onTensors) {
    for (const Array &array : llvm::reverse(visible.arrays))
      if (array.value.use_empty() && results.size() < 3)
        results.push_back(array.value);
    if (results.empty() || choices.oneIn(3))
      results.push_back(anyArray().value);
  }
  Value sum;
  for (const Value unread : visible.elements)
    if (unread.use_empty() && unread.getDefiningOp())
      sum = sum ? combine(sum, unread) : unread;
  if (sum)
    results.push_back(sum);
  finish(results);
}

void ArrayGenerator::finish(const Values &results) {
  while (!scope.owned.empty())
    kernel.release(scope.owned.back());
  make<func::ReturnOp>(results);
  kernel.function().setType(b.getFunctionType(
      kernel.function().getArgumentTypes(), ValueRange(results).getTypes()));
  // Named linalg ops cache their maps in an attribute when they are first
  // verified, which would count as a change by the first pass.
  (void)verify(kernel.function());
}

void ArrayGenerator::statements(unsigned least, unsigned most) {
  const auto weights = llvm::map_to_vector<16>(
      repertoire(), [](const Statement &s) { return s.weight; });
  for (int64_t count = choices.between(least, most); count > 0 && budget > 0;
       --count) {
    --budget;
    (this->*repertoire()[kernel.swarm.pick(choices, weights)].emit)();
  }
}

void ArrayGenerator::inside(Block *block, function_ref<void()> body) {
  const llvm::SaveAndRestore<Visible> outer(visible);
  kernel.inside(block, body);
}

Value ArrayGenerator::newArgument(Type type, bool isApart) {
  const unsigned position = kernel.function().getNumArguments();
  NamedAttrList attributes;
  if (isApart)
    attributes.set(kNoAliasAttr, b.getUnitAttr());
  if (isa<TensorType>(type) && kernel.function().isPublic() && choices.oneIn(6))
    attributes.set("bufferization.writable", b.getBoolAttr(false));
  // It fails only for types of functions that cannot be rebuilt.
  std::ignore = kernel.function().insertArgument(
      position, type, attributes.getDictionary(b.getContext()),
      b.getUnknownLoc());
  return kernel.function().getArgument(position);
}

ShapedType ArrayGenerator::typeOf(ShapeRef shape) const {
  if (onTensors)
    return RankedTensorType::get(shape, element);
  return MemRefType::get(shape, element);
}

ArrayGenerator::Shape ArrayGenerator::anyShape() {
  switch (kernel.swarm.has(Feature::Matrices) ? choices.below(12) : 0) {
  case 0:
  case 1:
  case 2:
  case 3:
    return {choices.among<int64_t>({4, 4, 2, 3, 6})};
  case 10:
    return {choices.between(1, 2), choices.between(2, 3), 2};
  case 11:
    return choices.oneIn(2) ? Shape{} : Shape{1, 4};
  default:
    return {choices.between(2, 4), choices.between(2, 4)};
  }
}

ArrayGenerator::Values ArrayGenerator::openSizes(ShapeRef shape) const {
  return Values(llvm::count(shape, kOpen), openSize);
}

ArrayGenerator::Array ArrayGenerator::arrayArgument(ShapeRef shape) {
  return arguments.emplace_back(
      newArgument(typeOf(shape), !onTensors && areArgumentsApart), Shape(shape),
      areArgumentsApart ? newRoot() : Buffer::kArguments);
}

/// Its cells are poison, so it is for updates that write them all.
ArrayGenerator::Array ArrayGenerator::blank(ShapeRef shape) {
  Array array{{}, Shape(shape), newRoot()};
  if (onTensors) {
    array.value = make<tensor::EmptyOp>(shape, element, openSizes(shape));
    return array;
  }
  const auto type = cast<MemRefType>(typeOf(shape));
  if (choices.oneIn(4)) {
    array.value = make<memref::AllocaOp>(type, openSizes(shape));
    return array;
  }
  array.value = make<memref::AllocOp>(type, openSizes(shape));
  scope.owned.push_back({cast<MemRefValue>(array.value), array.roots});
  return array;
}

/// A new array that is made from no other.
ArrayGenerator::Array ArrayGenerator::computed(ShapeRef shape) {
  const ShapedType type = typeOf(shape);
  const unsigned kind = onTensors ? choices.below(6) : 0;
  const bool isSmall = type.hasStaticShape() && type.getNumElements() <= 6;
  Value value;
  if (kind == 2) {
    value = make<tensor::GenerateOp>(
        type, openSizes(shape), [&](OpBuilder &, Location, ValueRange cell) {
          Value result = anyElement();
          for (const Value index : cell)
            result = combine(result, fromInteger(index));
          make<tensor::YieldOp>(result);
        });
  } else if (kind == 3 && isSmall) {
    Values cells(type.getNumElements());
    for (Value &cell : cells)
      cell = elementAtHand();
    value = make<tensor::FromElementsOp>(type, cells);
  } else if (kind == 4 && type.hasStaticShape()) {
    SmallVector<Attribute> cells;
    for (const int64_t number : llvm::seq(type.getNumElements()))
      cells.push_back(element.isInteger()
                          ? Attribute(b.getIntegerAttr(element, number % 100))
                          : b.getFloatAttr(element, number));
    value = make<arith::ConstantOp>(DenseElementsAttr::get(type, cells));
  } else if (kind == 5) {
    value = make<tensor::SplatOp>(anyElement(), type, openSizes(shape));
  }
  if (value)
    return {value, Shape(shape), newRoot()};
  Array array = blank(shape);
  if (const Value filled = choices.oneIn(2) ? enumerate(array) : fill(array))
    array.value = filled;
  return array;
}

/// The latest are likeliest, so that statements form chains.
std::optional<ArrayGenerator::Array>
ArrayGenerator::arrayWhere(function_ref<bool(const Array &)> fits) {
  SmallVector<const Array *> fitting;
  for (const Array &array : llvm::concat<Array>(arguments, visible.arrays))
    if ((array.roots & avoided) == 0 && fits(array))
      fitting.push_back(&array);
  if (fitting.empty())
    return std::nullopt;
  return choices.below(3) == 0 ? *fitting.back() : *choices.among(fitting);
}

ArrayGenerator::Array ArrayGenerator::anyArray() {
  if (std::optional<Array> array =
          arrayWhere([](const Array &) { return true; }))
    return *array;
  return operand(anyShape());
}

/// One whose sizes are all known.
ArrayGenerator::Array ArrayGenerator::closedArray() {
  if (std::optional<Array> array =
          arrayWhere([](const Array &array) { return !array.isOpen(); }))
    return *array;
  return operand(anyShape());
}

/// Whether a slice of `room` can have `shape`, with the first dimension of
/// `room` dropped if it has one more.
static bool holds(ArrayRef<int64_t> room, ArrayRef<int64_t> shape) {
  if (room.size() == shape.size() + 1 && ShapedType::isStatic(room.front()))
    room = room.drop_front();
  return !shape.empty() && llvm::equal(room, shape, [](int64_t x, int64_t y) {
    return x == y || (ShapedType::isStatic(y) && x > y);
  });
}

ArrayGenerator::Array ArrayGenerator::operand(ShapeRef shape) {
  const unsigned source = choices.below(8);
  if (source < 5)
    if (std::optional<Array> array = arrayWhere(
            [&](const Array &array) { return ShapeRef(array.shape) == shape; }))
      return *array;
  if (source < 7)
    if (const std::optional<Array> array = arrayWhere(
            [&](const Array &array) { return holds(array.shape, shape); })) {
      Slice slice;
      if (array->shape.size() > shape.size())
        addToSlice(slice, array->shape.front(), 1, /*isDropped=*/true);
      for (auto [room, size] :
           llvm::zip(ShapeRef(array->shape).take_back(shape.size()), shape))
        addToSlice(slice, room, size, /*isDropped=*/false);
      return take(*array, slice);
    }
  // A second argument of the open size might disagree with the first.
  if (arguments.size() < kMostArrayArguments &&
      ShapedType::isStaticShape(shape) &&
      (areArgumentsApart || (avoided & Buffer::kArguments) == 0) &&
      !choices.oneIn(4))
    return arrayArgument(shape);
  return computed(shape);
}

Value ArrayGenerator::withType(Value array, Type type) {
  if (array.getType() == type)
    return array;
  if (onTensors)
    return make<tensor::CastOp>(type, array);
  return make<memref::CastOp>(type, array);
}

/// The tensor `array`, with a type that knows all that there is to know.
Value ArrayGenerator::exactly(const Array &array) {
  return withType(array.value, typeOf(array.shape));
}

Value ArrayGenerator::indexInto(int64_t size) {
  return size == kOpen ? visible.openCounter : scalars.indexBelow(size);
}

ArrayGenerator::Values ArrayGenerator::indicesInto(const Array &array) {
  return llvm::map_to_vector(array.shape,
                             [&](int64_t size) { return indexInto(size); });
}

/// Places `size` cells in a dimension of `room`. An open one is taken whole.
void ArrayGenerator::addToSlice(Slice &slice, int64_t room, int64_t size,
                                bool isDropped) {
  OpFoldResult offset = b.getIndexAttr(0), count = openSize;
  int64_t stride = 1;
  if (room != kOpen) {
    if (size > 1 && (2 * size) - 1 <= room && kernel.uses(Feature::Steps, 2))
      stride = 2;
    offset =
        getAsOpFoldResult(scalars.indexBelow(room - (stride * (size - 1))));
    count = b.getIndexAttr(size);
    if (!isDropped && kernel.uses(Feature::Layouts, 10))
      count = index(size);
  }
  slice.offsets.push_back(offset);
  slice.sizes.push_back(count);
  slice.strides.push_back(b.getIndexAttr(stride));
  if (isDropped)
    return;
  slice.shape.push_back(size);
  slice.typeShape.push_back(isa<Value>(count) ? kOpen : size);
}

ArrayGenerator::Slice ArrayGenerator::anySlice(const Array &array) {
  Slice slice;
  for (const int64_t room : array.shape) {
    const int64_t size =
        room == kOpen
            ? kOpen
            : std::min(room, choices.among<int64_t>({2, 2, 1, 3, room}));
    addToSlice(slice, room, size,
               size == 1 && array.shape.size() > 1 && !choices.oneIn(3));
  }
  return slice;
}

ArrayGenerator::Array ArrayGenerator::take(const Array &array,
                                           const Slice &slice) {
  Array part{{}, slice.shape, array.roots};
  if (onTensors)
    part.value = make<tensor::ExtractSliceOp>(
        cast<RankedTensorType>(typeOf(slice.typeShape)), array.value,
        slice.offsets, slice.sizes, slice.strides);
  else
    part.value = make<memref::SubViewOp>(
        memref::SubViewOp::inferRankReducedResultType(
            slice.typeShape, cast<MemRefType>(array.type()), slice.offsets,
            slice.sizes, slice.strides),
        array.value, slice.offsets, slice.sizes, slice.strides);
  return part;
}

/// `type` is the element type, or a vector of it.
Value ArrayGenerator::constant(Type type, int64_t value) {
  if (element.isInteger())
    return kernel.constant(type, value);
  TypedAttr attr = b.getFloatAttr(element, value);
  if (auto vector = dyn_cast<VectorType>(type))
    attr = DenseElementsAttr::get(vector, attr);
  return make<arith::ConstantOp>(attr);
}

Value ArrayGenerator::fromInteger(Value integer) {
  if (element.isInteger())
    return scalars.convert(integer, element);
  return make<arith::SIToFPOp>(element,
                               scalars.convert(integer, b.getI8Type()));
}

/// It reads no array, so it may stand in the body of a structured op.
Value ArrayGenerator::elementAtHand() {
  const unsigned source = choices.below(4);
  if (source == 3 && !scope.counters.empty())
    return fromInteger(choices.among(scope.counters).value);
  if (source > 0 && !visible.elements.empty())
    return source == 1 ? visible.elements.back()
                       : choices.among(visible.elements);
  return constant(element, choices.among({1, 0, 3, 7, -2}));
}

Value ArrayGenerator::anyElement() {
  if (choices.oneIn(3))
    if (const std::optional<Array> array = arrayWhere([&](const Array &array) {
          return !array.isOpen() || visible.openCounter;
        })) {
      if (onTensors)
        return make<tensor::ExtractOp>(array->value, indicesInto(*array));
      return make<memref::LoadOp>(array->value, indicesInto(*array));
    }
  return elementAtHand();
}

Value ArrayGenerator::combine(Value x, Value y) {
  if (element.isInteger())
    return scalars.combine(x, y);
  switch (choices.below(6)) {
  case 3:
    return make<arith::SubFOp>(x, y);
  case 4:
    return make<arith::MulFOp>(x, y);
  case 5:
    return make<arith::MaximumFOp>(x, y);
  default:
    return make<arith::AddFOp>(x, y);
  }
}

Value ArrayGenerator::condition() {
  const bool isOnData = choices.oneIn(2);
  if (isOnData && !element.isInteger())
    return make<arith::CmpFOp>(arith::CmpFPredicate::OLT, anyElement(),
                               constant(element, 2));
  const Value x = isOnData ? anyElement() : scalars.anyIndex();
  return make<arith::CmpIOp>(
      choices.among({arith::CmpIPredicate::slt, arith::CmpIPredicate::ne}), x,
      kernel.constant(x.getType(), choices.between(1, 2)));
}
