// Statements on arrays, and the updates that hold other updates.
//
// Old tensors stay in reach after they were a destination, which is what makes
// bufferization choose between writing in place and copying. But a loop yields
// what it can update in place, as one-shot bufferization refuses any other.
#include "fuzz/generator/arrays/ArrayGenerator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace memproof::fuzz;

/// The one value, or none for a buffer.
static SmallVector<Value, 1> unlessNull(Value value) {
  return SmallVector<Value, 1>(value ? 1 : 0, value);
}

static Value onlyOf(ValueRange values) {
  return values.empty() ? Value() : values.front();
}

void ArrayGenerator::publish(const Array &array, Value updated) {
  if (updated)
    visible.arrays.push_back({updated, array.shape, array.roots});
}

Value ArrayGenerator::update(const Array &array) {
  using A = ArrayGenerator;
  const Update leaf =
      style == Style::Vectors ? &A::writeVector : &A::structured;
  const bool mayNest = kernel.mayNest() && budget > 0;
  const Update nested = choices.among<Update>({leaf,
                                               leaf,
                                               leaf,
                                               leaf,
                                               leaf,
                                               leaf,
                                               leaf,
                                               &A::setCell,
                                               &A::setCell,
                                               &A::setSlice,
                                               &A::setSlice,
                                               &A::updateSlice,
                                               &A::updateSlice,
                                               &A::updateInLoop,
                                               &A::updateInLoop,
                                               &A::updateIf,
                                               &A::updateIf,
                                               &A::updateInParallel,
                                               &A::updateWhile,
                                               &A::updateInCall});
  if (!mayNest && nested != &A::setCell && nested != &A::setSlice)
    return (this->*leaf)(array);
  return (this->*nested)(array);
}

Value ArrayGenerator::updateInPlace(const Array &array) {
  const llvm::SaveAndRestore apart(avoided, avoided | array.roots);
  return update(array);
}

Value ArrayGenerator::setCell(const Array &array) {
  if (array.isOpen() && !visible.openCounter)
    return setSlice(array);
  Value value = anyElement();
  if (choices.oneIn(2))
    value = combine(value, anyElement());
  if (onTensors)
    return make<tensor::InsertOp>(value, array.value, indicesInto(array));
  make<memref::StoreOp>(value, array.value, indicesInto(array));
  return {};
}

Value ArrayGenerator::setSlice(const Array &array) {
  if (array.shape.empty())
    return setCell(array);
  const Slice slice = anySlice(array);
  if (onTensors)
    return make<tensor::InsertSliceOp>(
        withType(operand(slice.shape).value, typeOf(slice.typeShape)),
        array.value, slice.offsets, slice.sizes, slice.strides);
  const llvm::SaveAndRestore apart(avoided, avoided | array.roots);
  const Value source = operand(slice.shape).value;
  make<memref::CopyOp>(source, take(array, slice).value);
  return {};
}

/// The form that tiling leaves. Sometimes the slice goes back elsewhere.
Value ArrayGenerator::updateSlice(const Array &array) {
  if (array.shape.empty())
    return setCell(array);
  --budget;
  Slice slice = anySlice(array);
  const Array part = take(array, slice);
  if (choices.oneIn(3))
    visible.arrays.push_back(part);
  const Value updated = update(part);
  if (!updated)
    return {};
  if (choices.oneIn(4))
    slice.offsets[choices.below(slice.offsets.size())] = b.getIndexAttr(0);
  return make<tensor::InsertSliceOp>(updated, array.value, slice.offsets,
                                     slice.sizes, slice.strides);
}

/// The body of a loop that updates `array`, which is `carried` if a tensor.
Value ArrayGenerator::iterate(const Array &array, Value carried) {
  const Array current =
      carried ? Array{carried, array.shape, newRoot()} : array;
  if (carried)
    visible.arrays.push_back(current);
  if (!isInParallel)
    statements(0, 2);
  return carried ? updateInPlace(current) : update(current);
}

Value ArrayGenerator::updateInLoop(const Array &array) {
  --budget;
  const bool isOpen = array.isOpen() && !visible.openCounter;
  const int64_t trips = choices.among({2, 3, 2, 1, 0});
  auto loop =
      make<scf::ForOp>(index(0), isOpen ? openSize : index(trips), index(1),
                       unlessNull(onTensors ? array.value : Value()));
  inside(loop.getBody(), [&] {
    if (isOpen)
      visible.openCounter = loop.getInductionVar();
    else if (trips > 0)
      scope.counters.push_back({loop.getInductionVar(), trips});
    make<scf::YieldOp>(
        unlessNull(iterate(array, onlyOf(loop.getRegionIterArgs()))));
  });
  return onlyOf(loop.getResults());
}

Value ArrayGenerator::updateWhile(const Array &array) {
  --budget;
  const int64_t trips = choices.between(1, 3);
  Values initial = {index(0)};
  if (onTensors)
    initial.push_back(array.value);
  auto loop = make<scf::WhileOp>(
      ValueRange(initial).getTypes(), initial,
      [&](OpBuilder &, Location, ValueRange carried) {
        make<scf::ConditionOp>(make<arith::CmpIOp>(arith::CmpIPredicate::slt,
                                                   carried[0], index(trips)),
                               carried);
      },
      nullptr);
  inside(loop.getAfterBody(), [&] {
    const ValueRange carried = loop.getAfterArguments();
    scope.counters.push_back({carried[0], trips});
    Values next = {make<arith::AddIOp>(carried[0], index(1))};
    next.append(unlessNull(iterate(array, onlyOf(carried.drop_front()))));
    make<scf::YieldOp>(next);
  });
  return onlyOf(loop.getResults().drop_front());
}

Value ArrayGenerator::updateIf(const Array &array) {
  --budget;
  const auto initial = unlessNull(onTensors ? array.value : Value());
  auto branch = make<scf::IfOp>(ValueRange(initial).getTypes(), condition(),
                                /*withElseRegion=*/true);
  inside(branch.thenBlock(),
         [&] { make<scf::YieldOp>(unlessNull(update(array))); });
  inside(branch.elseBlock(), [&] {
    make<scf::YieldOp>(choices.oneIn(2) ? unlessNull(update(array)) : initial);
  });
  return onlyOf(branch.getResults());
}

/// Each thread updates one or two rows.
Value ArrayGenerator::updateInParallel(const Array &array) {
  if (array.shape.empty())
    return setCell(array);
  --budget;
  const int64_t rows = array.shape.front();
  const int64_t height = rows > 2 && rows % 2 == 0 && choices.oneIn(2) ? 2 : 1;
  const OpFoldResult threads =
      rows == kOpen ? OpFoldResult(openSize) : b.getIndexAttr(rows / height);
  auto loop = make<scf::ForallOp>(ArrayRef(threads),
                                  unlessNull(onTensors ? array.value : Value()),
                                  std::nullopt);
  inside(loop.getBody(), [&] {
    const llvm::SaveAndRestore parallel(isInParallel, true);
    const llvm::SaveAndRestore apart(avoided,
                                     avoided | (onTensors ? 0 : array.roots));
    const Value thread = loop.getInductionVar(0);
    if (rows == kOpen)
      visible.openCounter = thread;
    else
      scope.counters.push_back({thread, rows / height});

    Slice slice;
    addToSlice(slice, height, height,
               height == 1 && array.shape.size() > 1 && choices.oneIn(2));
    slice.offsets.front() =
        height == 1 ? thread : make<arith::MulIOp>(thread, index(height));
    for (const int64_t size : llvm::drop_begin(array.shape))
      addToSlice(slice, size, size, /*isDropped=*/false);
    const Array shared =
        onTensors ? Array{loop.getRegionIterArgs()[0], array.shape, newRoot()}
                  : array;
    const Value updated = update(take(shared, slice));

    auto terminator = make<scf::InParallelOp>();
    if (!updated)
      return;
    b.setInsertionPointToStart(terminator.getBody());
    make<tensor::ParallelInsertSliceOp>(updated, shared.value, slice.offsets,
                                        slice.sizes, slice.strides);
  });
  return onlyOf(loop.getResults());
}

/// The callee's parameters are made as it asks for operands.
Value ArrayGenerator::updateInCall(const Array &array) {
  if (style != Style::Tensors || array.isOpen() ||
      !kernel.function().isPublic() || avoided != 0)
    return setSlice(array);
  --budget;
  std::vector<Array> parameters;
  const func::FuncOp callee =
      kernel.declareCallee("update" + std::to_string(calleeCount++), {});
  kernel.defineCallee(callee, [&] {
    const llvm::SaveAndRestore outerScope(scope, {});
    const llvm::SaveAndRestore outer(visible, {});
    const llvm::SaveAndRestore outerArguments(arguments, {});
    finish({update(arrayArgument(array.shape))});
    parameters = arguments;
  });
  Values operands = {exactly(array)};
  for (const Array &parameter : llvm::drop_begin(parameters))
    operands.push_back(exactly(operand(parameter.shape)));
  return withType(make<func::CallOp>(callee, operands).getResult(0),
                  array.type());
}

void ArrayGenerator::updateAny() {
  const Array array = choices.oneIn(6) ? operand(anyShape()) : anyArray();
  publish(array, update(array));
}

void ArrayGenerator::overwriteBlank() {
  Array array = blank(choices.oneIn(3) ? anyShape() : anyArray().shape);
  // One `tensor.empty` may be the destination of several ops.
  if (onTensors && choices.oneIn(3))
    publish(array, overwrite(array));
  if (const Value written = overwrite(array))
    array.value = written;
  visible.arrays.push_back(array);
}

void ArrayGenerator::readCell() {
  const Array array = visible.openCounter ? anyArray() : closedArray();
  Value read;
  if (!onTensors)
    read = make<memref::LoadOp>(array.value, indicesInto(array));
  else if (!array.shape.empty() && choices.oneIn(8))
    read = fromInteger(make<tensor::DimOp>(
        array.value, index(choices.below(array.shape.size()))));
  else
    read = make<tensor::ExtractOp>(array.value, indicesInto(array));
  visible.elements.push_back(read);
}

void ArrayGenerator::takeSlice() {
  const Array array = anyArray();
  if (array.shape.empty())
    return updateAny();
  visible.arrays.push_back(take(array, anySlice(array)));
}

void ArrayGenerator::hideShape() {
  const Array array = anyArray();
  if (array.shape.empty())
    return updateAny();
  Shape shape(array.type().getShape());
  shape[choices.below(shape.size())] = kOpen;
  publish(array, withType(array.value, array.type().clone(shape)));
}

/// Joins two neighbouring dimensions, or splits one.
void ArrayGenerator::reshape() {
  const Array array = closedArray();
  const size_t rank = array.shape.size();
  if (rank == 0)
    return updateAny();
  const bool joins = rank == kHighestRank || (rank > 1 && choices.oneIn(2));
  const size_t groupCount = joins ? rank - 1 : rank;
  const size_t pair = choices.below(groupCount);
  SmallVector<ReassociationIndices> groups(groupCount);
  for (size_t dimension = 0; dimension <= groupCount; ++dimension)
    groups[dimension - (dimension > pair)].push_back(dimension);

  Array result = array;
  Shape &shape = result.shape;
  if (joins) {
    shape[pair] *= shape[pair + 1];
    shape.erase(shape.begin() + pair + 1);
    result.value = make<tensor::CollapseShapeOp>(array.value, groups);
  } else {
    const int64_t outer = shape[pair] % 2 == 0 ? 2 : 1;
    shape[pair] /= outer;
    shape.insert(shape.begin() + pair, outer);
    result.value =
        make<tensor::ExpandShapeOp>(typeOf(shape), exactly(array), groups);
  }
  visible.arrays.push_back(result);
}

void ArrayGenerator::pad() {
  const Array array = anyArray();
  Shape shape = array.shape;
  if (shape.empty())
    return updateAny();
  SmallVector<OpFoldResult> low, high;
  for (int64_t &size : shape) {
    const int64_t most = size == kOpen || size > 4 ? 0 : 1;
    const int64_t before = choices.between(0, most),
                  after = choices.between(0, most);
    low.push_back(kernel.uses(Feature::Layouts, 8) ? OpFoldResult(index(before))
                                                   : b.getIndexAttr(before));
    high.push_back(b.getIndexAttr(after));
    size += before + after;
  }
  const Value padding = anyElement();
  auto padded = make<tensor::PadOp>(Type(), array.value, low, high, padding,
                                    /*nofold=*/choices.oneIn(4));
  if (choices.oneIn(4)) {
    Block &body = padded.getRegion().front();
    inside(&body, [&] {
      make<tensor::YieldOp>(combine(padding, fromInteger(body.getArgument(0))));
    });
  }
  visible.arrays.push_back({padded, shape, newRoot()});
}

void ArrayGenerator::concatenate() {
  const Array first = closedArray();
  if (first.shape.empty())
    return updateAny();
  const size_t dimension = choices.below(first.shape.size());
  Shape shape = first.shape;
  shape[dimension] = choices.between(1, 2);
  const Values parts = {first.value, operand(shape).value};
  shape[dimension] += first.shape[dimension];
  visible.arrays.push_back(
      {make<tensor::ConcatOp>(dimension, parts), shape, newRoot()});
}

/// A copy that the program asks for.
void ArrayGenerator::snapshot() {
  const Array array = anyArray();
  const Value source = exactly(array);
  const auto type = cast<RankedTensorType>(source.getType());
  Value result;
  if (choices.oneIn(2)) {
    const Value room =
        choices.oneIn(2)
            ? blank(array.shape).value
            : make<bufferization::AllocTensorOp>(type, openSizes(array.shape));
    result = make<bufferization::MaterializeInDestinationOp>(source, room)
                 .getResult();
  } else {
    result = make<bufferization::AllocTensorOp>(type, ValueRange(), source);
  }
  visible.arrays.push_back({result, array.shape, newRoot()});
}

void ArrayGenerator::chooseArray() {
  const Array first = anyArray(), second = operand(first.shape);
  const Value test = condition(), other = withType(second.value, first.type());
  Value chosen;
  if (choices.oneIn(2)) {
    chosen = make<arith::SelectOp>(test, first.value, other);
  } else {
    auto branch = make<scf::IfOp>(TypeRange(first.type()), test,
                                  /*withElseRegion=*/true);
    inside(branch.thenBlock(), [&] { make<scf::YieldOp>(first.value); });
    inside(branch.elseBlock(), [&] { make<scf::YieldOp>(other); });
    chosen = branch.getResult(0);
  }
  visible.arrays.push_back({chosen, first.shape, first.roots | second.roots});
}

/// A tensor from a buffer argument, or from a private copy that it may reuse.
void ArrayGenerator::readBuffer() {
  if (kernel.depth() > 0)
    return updateAny();
  const Shape shape = anyShape();
  const auto type = MemRefType::get(shape, element);
  Value buffer = newArgument(type, /*isApart=*/true);
  const bool isWritable = choices.oneIn(2);
  if (isWritable)
    buffer =
        make<memref::CopyOp>(buffer, make<memref::AllocOp>(type)).getTarget();
  visible.arrays.push_back(
      {make<bufferization::ToTensorOp>(typeOf(shape), buffer, /*restrict=*/true,
                                       isWritable),
       shape, newRoot()});
}

void ArrayGenerator::writeBuffer() {
  if (kernel.depth() > 0)
    return updateAny();
  const Array array = closedArray();
  const Value source = exactly(array);
  make<bufferization::MaterializeInDestinationOp>(
      Type(), source,
      newArgument(MemRefType::get(array.shape, element), /*isApart=*/true),
      /*restrict=*/choices.oneIn(2), /*writable=*/true);
}
