#include "fuzz/generator/triton/Builder.h"

#include "ir/triton/TritonOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

static Type elementOf(Value value) { return getElementTypeOrSelf(value); }

static Type reshaped(Value value, const Shape &shape) {
  return TritonBuilder::shaped(shape, elementOf(value));
}

/// Those that are not null.
static SmallVector<Value> given(ArrayRef<Value> operands) {
  return llvm::filter_to_vector(operands, [](Value value) { return !!value; });
}

Shape TritonBuilder::shapeOf(Type type) {
  auto tile = dyn_cast<RankedTensorType>(type);
  return tile ? Shape(tile.getShape()) : Shape();
}

Type TritonBuilder::shaped(const Shape &shape, Type element) {
  return shape.empty() ? element : RankedTensorType::get(shape, element);
}

Type TritonBuilder::wrapped(StringRef kind, Type inner) {
  return OpaqueType::get(getStringAttr("tt"),
                         llvm::formatv("{0}<{1}>", kind, inner).str());
}

Operation *TritonBuilder::make(StringRef name, ValueRange operands,
                               TypeRange results,
                               ArrayRef<NamedAttribute> properties,
                               unsigned regions) {
  OperationState state(getLoc(), ("tt." + name).str(), operands, results);
  if (!properties.empty())
    state.propertiesAttr = getDictionaryAttr(properties);
  while (state.regions.size() < regions)
    state.addRegion();
  return OpBuilder::create(state);
}

Value TritonBuilder::constant(Type type, int64_t value) {
  const Type element = getElementTypeOrSelf(type);
  TypedAttr attribute =
      isa<FloatType>(element)
          ? TypedAttr(getFloatAttr(element, static_cast<double>(value)))
          : getIntegerAttr(element, APInt(64, value).trunc(
                                        element.getIntOrFloatBitWidth()));
  if (auto tile = dyn_cast<ShapedType>(type))
    attribute = DenseElementsAttr::get(tile, attribute);
  return arith::ConstantOp::create(*this, attribute);
}

Value TritonBuilder::binary(StringRef name, Value left, Value right) {
  return OpBuilder::create(getLoc(), getStringAttr("arith." + name),
                           {left, right}, left.getType())
      ->getResult(0);
}

Value TritonBuilder::convert(Value value, Type element, bool isUnsigned) {
  const Type from = elementOf(value),
             result = shaped(shapeOf(value.getType()), element);
  if (from == element)
    return value;
  const bool widens =
      from.getIntOrFloatBitWidth() < element.getIntOrFloatBitWidth();
  isUnsigned |= from.isInteger(1);
  const StringRef name = isa<FloatType>(from) ? (widens ? "extf" : "truncf")
                         : isa<FloatType>(element)
                             ? (isUnsigned ? "uitofp" : "sitofp")
                         : widens ? (isUnsigned ? "extui" : "extsi")
                                  : "trunci";
  return OpBuilder::create(getLoc(), getStringAttr("arith." + name), value,
                           result)
      ->getResult(0);
}

Value TritonBuilder::gridQuery(StringRef name) {
  return make(name, {}, getI32Type(), numbered("axis", 0))->getResult(0);
}

Value TritonBuilder::range(int64_t start, int64_t size) {
  return make("make_range", {}, shaped({size}, getI32Type()),
              {numbered("start", start), numbered("end", start + size)})
      ->getResult(0);
}

Value TritonBuilder::splat(Value scalar, const Shape &shape) {
  if (shape.empty())
    return scalar;
  return make("splat", scalar, reshaped(scalar, shape))->getResult(0);
}

Value TritonBuilder::expand(Value tile, unsigned axis) {
  Shape shape = shapeOf(tile.getType());
  shape.insert(shape.begin() + axis, 1);
  return make("expand_dims", tile, reshaped(tile, shape),
              numbered("axis", axis))
      ->getResult(0);
}

Value TritonBuilder::broadcast(Value tile, const Shape &shape) {
  if (shape == shapeOf(tile.getType()))
    return tile;
  return make("broadcast", tile, reshaped(tile, shape))->getResult(0);
}

Value TritonBuilder::transpose(Value tile, ArrayRef<int32_t> order) {
  Shape shape;
  for (const int32_t axis : order)
    shape.push_back(shapeOf(tile.getType())[axis]);
  return make("trans", tile, reshaped(tile, shape),
              {{"order", getDenseI32ArrayAttr(order)}})
      ->getResult(0);
}

Value TritonBuilder::reshape(Value tile, const Shape &shape) {
  return make("reshape", tile, reshaped(tile, shape))->getResult(0);
}

Value TritonBuilder::join(Value left, Value right) {
  Shape shape = shapeOf(left.getType());
  shape.push_back(2);
  return make("join", {left, right}, reshaped(left, shape))->getResult(0);
}

Value TritonBuilder::split(Value pairs, unsigned half) {
  Shape shape = shapeOf(pairs.getType());
  shape.pop_back();
  const Type type = reshaped(pairs, shape);
  return make("split", pairs, {type, type})->getResult(half);
}

Value TritonBuilder::combine(StringRef name, Value tile, Type result,
                             ArrayRef<NamedAttribute> properties,
                             StringRef combiner) {
  Operation *op = make(name, tile, result, properties, /*regions=*/1);
  const InsertionGuard guard(*this);
  const Block::BlockArgListType pair =
      createBlock(&op->getRegion(0), {}, {elementOf(tile), elementOf(tile)},
                  {getLoc(), getLoc()})
          ->getArguments();
  make((name + ".return").str(), binary(combiner, pair[0], pair[1]), {});
  return op->getResult(0);
}

Value TritonBuilder::reduce(Value tile, unsigned axis, StringRef combiner) {
  Shape shape = shapeOf(tile.getType());
  shape.erase(shape.begin() + axis);
  return combine("reduce", tile, reshaped(tile, shape), numbered("axis", axis),
                 combiner);
}

Value TritonBuilder::scan(Value tile, unsigned axis, StringRef combiner,
                          bool isReversed) {
  return combine("scan", tile, tile.getType(),
                 {numbered("axis", axis), {"reverse", getBoolAttr(isReversed)}},
                 combiner);
}

Value TritonBuilder::histogram(Value tile, Value mask) {
  return make("histogram", given({tile, mask}), tile.getType())->getResult(0);
}

Value TritonBuilder::gather(Value tile, Value indices, unsigned axis) {
  return make("gather", {tile, indices}, tile.getType(), numbered("axis", axis))
      ->getResult(0);
}

Value TritonBuilder::dot(Value left, Value right, Value sum) {
  constexpr int64_t kIeee = 2;
  return make("dot", {left, right, sum}, sum.getType(),
              {numbered("inputPrecision", kIeee),
               numbered("maxNumImpreciseAcc", 0)})
      ->getResult(0);
}

Value TritonBuilder::addPointer(Value pointer, Value offset) {
  return make("addptr", {pointer, offset}, pointer.getType())->getResult(0);
}

Value TritonBuilder::load(Value pointer, Value mask, Value other) {
  const Type type = pointer.getType();
  return make("load", given({pointer, mask, other}),
              shaped(shapeOf(type), triton::pointeeOf(type)),
              {{"operandSegmentSizes",
                getDenseI32ArrayAttr({1, mask ? 1 : 0, other ? 1 : 0})}})
      ->getResult(0);
}

void TritonBuilder::store(Value pointer, Value value, Value mask) {
  make("store", given({pointer, value, mask}), {});
}

Value TritonBuilder::atomic(Update update, Order order, Value pointer,
                            Value value, Value mask) {
  constexpr int64_t kDevice = 1;
  return make("atomic_rmw", given({pointer, value, mask}), value.getType(),
              {numbered("atomic_rmw_op", llvm::to_underlying(update)),
               numbered("sem", llvm::to_underlying(order)),
               numbered("scope", kDevice)})
      ->getResult(0);
}

SmallVector<Value> TritonBuilder::stridesOf(const Shape &block) {
  return llvm::map_to_vector(computeSuffixProduct(block), [&](int64_t stride) {
    return constant(getI64Type(), stride);
  });
}

Value TritonBuilder::blockPointer(Value base, ValueRange sizes,
                                  const Shape &block, ValueRange offsets) {
  SmallVector<Value> operands{base};
  for (const Value size : sizes)
    operands.push_back(convert(size, getI64Type()));
  llvm::append_range(operands, stridesOf(block));
  llvm::append_range(operands, offsets);
  const auto order =
      llvm::to_vector_of<int32_t>(llvm::reverse(llvm::seq(block.size())));
  return make("make_tensor_ptr", operands,
              pointerTo(shaped(block, triton::pointeeOf(base.getType()))),
              {{"order", getDenseI32ArrayAttr(order)}})
      ->getResult(0);
}

Value TritonBuilder::advance(Value block, ValueRange offsets) {
  SmallVector<Value> operands{block};
  llvm::append_range(operands, offsets);
  return make("advance", operands, block.getType())->getResult(0);
}

/// Triton's number for padding with zeros.
constexpr int64_t kZeros = 1;

Value TritonBuilder::loadBlock(Value block, ArrayRef<int32_t> checked) {
  SmallVector<NamedAttribute> properties{
      {"boundaryCheck", getDenseI32ArrayAttr(checked)},
      {"operandSegmentSizes", getDenseI32ArrayAttr({1, 0, 0})}};
  if (!checked.empty())
    properties.push_back(numbered("padding", kZeros));
  return make("load", block, triton::blockOf(block.getType()), properties)
      ->getResult(0);
}

void TritonBuilder::storeBlock(Value block, Value value,
                               ArrayRef<int32_t> checked) {
  make("store", {block, value}, {},
       {{"boundaryCheck", getDenseI32ArrayAttr(checked)}});
}

Value TritonBuilder::descriptor(Value base, ValueRange sizes,
                                const Shape &block) {
  SmallVector<Value> operands{base};
  llvm::append_range(operands, sizes);
  llvm::append_range(operands, stridesOf(block));
  const Type element = triton::pointeeOf(base.getType());
  // The type of a descriptor states the sign of its integers.
  const Type cell = element.isInteger()
                        ? getIntegerType(element.getIntOrFloatBitWidth(), true)
                        : element;
  return make("make_tensor_descriptor", operands,
              wrapped("tensordesc", shaped(block, cell)))
      ->getResult(0);
}

Value TritonBuilder::loadDescribed(Value descriptor, ValueRange offsets) {
  SmallVector<Value> operands{descriptor};
  llvm::append_range(operands, offsets);
  RankedTensorType block = triton::blockOf(descriptor.getType());
  if (block.getElementType().isInteger())
    block = block.clone(getIntegerType(block.getElementTypeBitWidth()));
  return make("descriptor_load", operands, block)->getResult(0);
}

void TritonBuilder::storeDescribed(Value descriptor, ValueRange offsets,
                                   Value value) {
  SmallVector<Value> operands{descriptor, value};
  llvm::append_range(operands, offsets);
  make("descriptor_store", operands, {});
}
