// The linalg ops, on tensors and buffers alike. On buffers no input overlaps
// the output, as linalg promises no order among its iterations.
#include "fuzz/generator/arrays/ArrayGenerator.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace memproof::fuzz;

static Value resultOf(Operation *op) {
  return op->getNumResults() == 0 ? Value() : op->getResult(0);
}

static SmallVector<Type, 1> resultTypesFor(Value out) {
  return SmallVector<Type, 1>(isa<TensorType>(out.getType()), out.getType());
}

template <typename OpT, typename... Attributes>
Value ArrayGenerator::named(ValueRange inputs, const Array &out,
                            const Attributes &...attributes) {
  return resultOf(make<OpT>(resultTypesFor(out.value), inputs,
                            ValueRange(out.value), attributes...));
}

/// The last of `maps` is that of `out`; the loops that it lacks are reductions.
Value ArrayGenerator::generic(ValueRange inputs, const Array &out,
                              ArrayRef<AffineMap> maps,
                              function_ref<Value(ValueRange)> body) {
  SmallVector<utils::IteratorType> iterators;
  for (const unsigned loop : llvm::seq(maps.back().getNumDims()))
    iterators.push_back(maps.back().isFunctionOfDim(loop)
                            ? utils::IteratorType::parallel
                            : utils::IteratorType::reduction);
  return named<linalg::GenericOp>(inputs, out, maps, iterators,
                                  [&](OpBuilder &, Location, ValueRange cells) {
                                    make<linalg::YieldOp>(body(cells));
                                  });
}

ArrayGenerator::Shape ArrayGenerator::anyPermutation(size_t rank) {
  auto order = llvm::to_vector<4>(llvm::seq<int64_t>(rank));
  for (size_t at = 0; at < rank; ++at)
    std::swap(order[at], order[at + choices.below(rank - at)]);
  return order;
}

Value ArrayGenerator::structured(const Array &out) {
  using A = ArrayGenerator;
  const llvm::SaveAndRestore apart(avoided,
                                   avoided | (onTensors ? 0 : out.roots));
  return (this->*choices.among<Update>({&A::accumulate, &A::accumulate,
                                        &A::overwrite, &A::overwrite,
                                        &A::overwrite, &A::reduce, &A::contract,
                                        &A::convolve}))(out);
}

/// Writes every cell, and reads none.
Value ArrayGenerator::overwrite(const Array &out) {
  using A = ArrayGenerator;
  const llvm::SaveAndRestore apart(avoided,
                                   avoided | (onTensors ? 0 : out.roots));
  if (choices.oneIn(3))
    return elementwise(out, /*readsOut=*/false);
  return (this->*choices.among<Update>({&A::fill, &A::copy, &A::map,
                                        &A::transpose, &A::broadcast}))(out);
}

Value ArrayGenerator::enumerate(const Array &out) {
  return generic(
      {}, out, b.getMultiDimIdentityMap(out.shape.size()), [&](ValueRange) {
        Value value = elementAtHand();
        for (const size_t loop : llvm::seq(out.shape.size()))
          value = combine(value, fromInteger(make<linalg::IndexOp>(loop)));
        return value;
      });
}

Value ArrayGenerator::fill(const Array &out) {
  return named<linalg::FillOp>(anyElement(), out);
}

Value ArrayGenerator::copy(const Array &out) {
  return named<linalg::CopyOp>(operand(out.shape).value, out);
}

Value ArrayGenerator::map(const Array &out) {
  Values inputs = {operand(out.shape).value, operand(out.shape).value};
  switch (choices.below(4)) {
  case 1:
    return named<linalg::AddOp>(inputs, out);
  case 2:
    return named<linalg::SubOp>(inputs, out);
  default:
    break;
  }
  // This op wants the same sizes in all its types.
  for (Value &input : inputs)
    input = withType(
        input, cast<ShapedType>(input.getType()).clone(out.type().getShape()));
  return resultOf(make<linalg::MapOp>(
      inputs, out.value, [&](OpBuilder &, Location, ValueRange cells) {
        make<linalg::YieldOp>(combine(cells[0], cells[1]));
      }));
}

Value ArrayGenerator::transpose(const Array &out) {
  if (out.shape.size() < 2)
    return copy(out);
  Shape order = anyPermutation(out.shape.size());
  if (llvm::is_sorted(order))
    std::ranges::reverse(order);
  Shape shape = out.shape, typeShape = shape;
  for (auto [at, from] : llvm::enumerate(order)) {
    shape[from] = out.shape[at];
    typeShape[from] = out.type().getDimSize(at);
  }
  const Array input = operand(shape);
  return resultOf(make<linalg::TransposeOp>(
      withType(input.value, input.type().clone(typeShape)), out.value, order));
}

Value ArrayGenerator::broadcast(const Array &out) {
  if (out.shape.empty())
    return fill(out);
  const int64_t added = choices.below(out.shape.size());
  Shape shape = out.shape, typeShape(out.type().getShape());
  shape.erase(shape.begin() + added);
  typeShape.erase(typeShape.begin() + added);
  const Array input = operand(shape);
  return resultOf(make<linalg::BroadcastOp>(
      withType(input.value, input.type().clone(typeShape)), out.value,
      ArrayRef(added)));
}

/// Its inputs may be permuted, broadcast or reversed.
Value ArrayGenerator::elementwise(const Array &out, bool readsOut) {
  const size_t rank = out.shape.size();
  Values inputs;
  SmallVector<AffineMap> maps;
  for (int64_t count = choices.between(readsOut ? 0 : 1, 2); count > 0;
       --count) {
    const unsigned kind = choices.below(8);
    Shape loops = kind == 4 || kind == 5
                      ? anyPermutation(rank)
                      : llvm::to_vector<4>(llvm::seq<int64_t>(rank));
    if (rank > 0 && (kind == 5 || kind == 6))
      loops.erase(loops.begin());
    Shape shape;
    SmallVector<AffineExpr> subscripts;
    for (const int64_t loop : loops) {
      const AffineExpr counter = b.getAffineDimExpr(loop);
      shape.push_back(out.shape[loop]);
      subscripts.push_back(kind == 7 && shape.back() != kOpen
                               ? (shape.back() - 1) - counter
                               : counter);
    }
    maps.push_back(AffineMap::get(rank, 0, subscripts, b.getContext()));
    inputs.push_back(readsOut && kind == 3 ? out.value : operand(shape).value);
  }
  maps.push_back(b.getMultiDimIdentityMap(rank));
  return generic(inputs, out, maps, [&](ValueRange cells) {
    if (!readsOut)
      cells = cells.drop_back();
    Value value = cells.front();
    for (const Value cell : cells.drop_front())
      value = combine(value, cell);
    if (rank > 0 && choices.oneIn(4))
      return combine(value,
                     fromInteger(make<linalg::IndexOp>(choices.below(rank))));
    // Only a tensor stays the same while the op runs.
    if (cells.size() == 1)
      return combine(value, onTensors ? anyElement() : elementAtHand());
    return value;
  });
}

Value ArrayGenerator::reduce(const Array &out) {
  const size_t rank = out.shape.size();
  if (rank == kHighestRank)
    return accumulate(out);
  const int64_t reduced = choices.below(rank + 1);
  const bool isOpen = openSize && kernel.function().isPublic() &&
                      !out.isOpen() && choices.oneIn(2);
  Shape shape = out.shape, typeShape(out.type().getShape());
  shape.insert(shape.begin() + reduced, isOpen ? kOpen : choices.between(2, 4));
  typeShape.insert(typeShape.begin() + reduced, shape[reduced]);
  const Array input = operand(shape);

  // Passes may reorder a reduction, so its combiner must not care.
  const bool isMaximum = choices.oneIn(3);
  auto combiner = [&](ValueRange cells) -> Value {
    if (element.isInteger() && isMaximum)
      return make<arith::MaxSIOp>(cells[0], cells[1]);
    if (element.isInteger())
      return make<arith::AddIOp>(cells[0], cells[1]);
    if (isMaximum)
      return make<arith::MaximumFOp>(cells[0], cells[1]);
    return make<arith::AddFOp>(cells[0], cells[1]);
  };
  if (choices.oneIn(2)) {
    const AffineMap all = b.getMultiDimIdentityMap(rank + 1);
    return generic(input.value, out, {all, all.dropResult(reduced)}, combiner);
  }
  const Value exact = withType(input.value, input.type().clone(typeShape));
  return resultOf(
      make<linalg::ReduceOp>(exact, out.value, ArrayRef(reduced),
                             [&](OpBuilder &, Location, ValueRange cells) {
                               make<linalg::YieldOp>(combiner(cells));
                             }));
}

Value ArrayGenerator::contract(const Array &out) {
  const Shape &shape = out.shape;
  const int64_t depth = choices.among({2, 3, 1});
  auto pair = [&](const Shape &left, const Shape &right) {
    return Values{operand(left).value, operand(right).value};
  };
  switch (shape.size()) {
  case 0:
    return named<linalg::DotOp>(pair({depth}, {depth}), out);
  case 1:
    if (choices.oneIn(3))
      return named<linalg::VecmatOp>(pair({depth}, {depth, shape[0]}), out);
    return named<linalg::MatvecOp>(pair({shape[0], depth}, {depth}), out);
  case 2:
    return named<linalg::MatmulOp>(pair({shape[0], depth}, {depth, shape[1]}),
                                   out);
  default:
    return named<linalg::BatchMatmulOp>(
        pair({shape[0], shape[1], depth}, {shape[0], depth, shape[2]}), out);
  }
}

/// Convolutions and pooling, with a window of two cells.
Value ArrayGenerator::convolve(const Array &out) {
  const Shape &shape = out.shape;
  if (shape.empty() || out.isOpen())
    return contract(out);
  auto pair = [&](const Shape &image, const Shape &window) {
    return Values{operand(image).value, operand(window).value};
  };
  if (shape.size() == 1)
    return named<linalg::Conv1DOp>(pair({shape[0] + 1}, {2}), out);
  if (shape.size() == 2) {
    const int64_t height = choices.between(1, 2);
    return named<linalg::Conv2DOp>(
        pair({shape[0] + height - 1, shape[1] + 1}, {height, 2}), out);
  }
  const int64_t stride = choices.between(1, 2),
                dilation = choices.between(1, 2);
  const Shape image{shape[0], (stride * (shape[1] - 1)) + dilation + 1,
                    shape[2]};
  const Attribute strides = b.getI64TensorAttr(stride),
                  dilations = b.getI64TensorAttr(dilation);
  switch (choices.below(4)) {
  case 0:
    return named<linalg::PoolingNwcMaxOp>(pair(image, {2}), out, strides,
                                          dilations);
  case 1:
    return named<linalg::PoolingNwcSumOp>(pair(image, {2}), out, strides,
                                          dilations);
  case 2:
    return named<linalg::DepthwiseConv1DNwcWcOp>(pair(image, {2, shape[2]}),
                                                 out, strides, dilations);
  default:
    return named<linalg::Conv1DNwcWcfOp>(pair(image, {2, shape[2], shape[2]}),
                                         out, strides, dilations);
  }
}
