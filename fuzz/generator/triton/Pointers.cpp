// Pointers, block pointers and descriptors, and the accesses through them.
#include "fuzz/generator/triton/Expressions.h"

#include "ir/triton/TritonOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

using Self = TritonExpressions;

static bool isDescriptor(Type type) {
  auto opaque = dyn_cast<OpaqueType>(type);
  return opaque && opaque.getTypeData().starts_with("tensordesc");
}

/// Of what a pointer of any kind gives.
static Shape accessedShape(Type type) {
  const RankedTensorType block = triton::blockOf(type);
  return TritonBuilder::shapeOf(block ? Type(block) : type);
}

Value Self::positions(const Shape &shape) {
  Value sum;
  for (const auto [axis, stride] :
       llvm::enumerate(computeSuffixProduct(shape))) {
    Value line = b.range(0, shape[axis]);
    for (const unsigned other : llvm::seq(shape.size()))
      if (other != axis)
        line = b.expand(line, other);
    if (stride != 1)
      line = b.binary("muli", line, b.constant(line.getType(), stride));
    line = b.broadcast(line, shape);
    sum = sum ? b.binary("addi", sum, line) : line;
  }
  return sum;
}

/// To add it keeps the pointers of a tile apart.
Value Self::offset(const Shape &shape) {
  const Type element = choices.oneIn(5) ? b.getI64Type() : b.getI32Type();
  if (!shape.empty() && choices.oneIn(6))
    return b.convert(positions(shape), element);
  if (choices.oneIn(3))
    return b.constant(b.shaped(shape, element),
                      setting.stride * choices.among({1, 1, 2, -1}));
  Value steps = b.convert(number(), element);
  if (setting.stride != 1)
    steps = b.binary("muli", steps, b.constant(element, setting.stride));
  return b.splat(steps, shape);
}

Value Self::pointers(const Shape &shape) {
  const Type scalar = b.pointerTo(setting.cell);
  Value pointer = variables.find(b.shaped(shape, scalar));
  if (!shape.empty() && (!pointer || choices.oneIn(3))) {
    const Value base = pointers({});
    Value lanes = positions(shape);
    if (choices.oneIn(4)) {
      const Value shift = b.convert(offset(shape), b.getI32Type());
      lanes = b.binary("addi", lanes, shift);
    }
    return variables.keep(b.addPointer(b.splat(base, shape), lanes));
  }
  return choices.oneIn(2) ? b.addPointer(pointer, offset(shape)) : pointer;
}

/// Only the first is open, so that the rows never overlap.
SmallVector<Value> Self::sizesOf(const Shape &block) {
  SmallVector<Value> sizes;
  for (const int64_t size : block)
    sizes.push_back(b.word(size));
  if (!choices.oneIn(3))
    sizes[0] = b.binary("addi", b.binary("maxsi", number(0), b.word(0)),
                        b.word(choices.among<int64_t>({1, block[0]})));
  return sizes;
}

SmallVector<Value> Self::offsetsOf(const Shape &block) {
  SmallVector<Value> offsets(block.size(), b.word(0));
  // A descriptor starts its rows at multiples of 16 bytes.
  if (!choices.oneIn(3))
    offsets[0] =
        block.size() == 1 ? b.binary("muli", number(), b.word(8)) : number();
  return offsets;
}

Value Self::blockPointer(const Shape &shape) {
  const Value base = variables.find(b.pointerTo(setting.cell));
  const SmallVector<Value> sizes = sizesOf(shape);
  return b.blockPointer(base, sizes, shape, offsetsOf(shape));
}

Value Self::descriptor(const Shape &shape) {
  const Value base = variables.find(b.pointerTo(setting.cell));
  return b.descriptor(base, sizesOf(shape), shape);
}

Value Self::anyPointer(const Shape &shape) {
  const Value block = variables.find([&](Type type) {
    return triton::blockOf(type) && accessedShape(type) == shape;
  });
  return block && !choices.oneIn(4) ? block : pointers(shape);
}

Value Self::nextPointer(Value old) {
  const Type type = old.getType();
  const Shape shape = accessedShape(type);
  if (isDescriptor(type))
    return descriptor(shape);
  if (triton::blockOf(type))
    return choices.oneIn(4) ? blockPointer(shape)
                            : b.advance(old, offsetsOf(shape));
  if (!choices.oneIn(3))
    return b.addPointer(old, offset(shape));
  const Value other = pointers(shape);
  return choices.oneIn(2) ? other
                          : arith::SelectOp::create(b, condition(), old, other);
}

SmallVector<int32_t> Self::checkedAxes(size_t rank) {
  SmallVector<int32_t> axes;
  for (const int32_t axis : llvm::seq(static_cast<int32_t>(rank)))
    if (!choices.oneIn(4))
      axes.push_back(axis);
  return axes;
}

Value Self::load(Value pointer) {
  const Type type = pointer.getType();
  const Shape shape = accessedShape(type);
  if (isDescriptor(type))
    return b.loadDescribed(pointer, offsetsOf(shape));
  if (triton::blockOf(type))
    return b.loadBlock(pointer, checkedAxes(shape.size()));
  const Value isOn = mask(shape);
  const Value other = isOn && !choices.oneIn(4)
                          ? computed(b.shaped(shape, setting.cell))
                          : Value();
  const Value loaded = b.load(pointer, isOn, other);
  return shape.empty() ? loaded : variables.keep(loaded);
}

void Self::store(Value pointer) {
  const Type type = pointer.getType();
  const Shape shape = accessedShape(type);
  const Type element = setting.cell.isF16() ? b.getF32Type() : setting.cell;
  const Value value =
      b.convert(data(b.shaped(shape, element), 1), setting.cell);
  if (isDescriptor(type))
    b.storeDescribed(pointer, offsetsOf(shape), value);
  else if (triton::blockOf(type))
    b.storeBlock(pointer, value, checkedAxes(shape.size()));
  else
    b.store(pointer, value, mask(shape));
}
