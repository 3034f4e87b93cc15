// Ops that look alike and may yet differ: one is masked and the other is not,
// they stand in the bodies of different ops, or a store lies between them.
//
// No statement aims at such a pair. Some make ops with masks and bodies, and
// one repeats an earlier op wherever the kernel has got to. Nothing in a body
// writes, as its cells are computed in no fixed order.
#include "fuzz/generator/Generator.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace memproof::fuzz;

static constexpr int64_t kLanes = 2;

void Generator::twinKernel() {
  b.getContext()->loadDialect<linalg::LinalgDialect, vector::VectorDialect>();
  declareArguments();
  budget = 10;
  statements(3, 7);
  endFunction();
}

/// One element of a tensor or a vector, or `value` itself.
Value Generator::elementOf(Value value) {
  auto type = dyn_cast<ShapedType>(value.getType());
  if (isa_and_present<VectorType>(type))
    value = make<vector::ExtractOp>(value, choices.below(kLanes));
  else if (type)
    value = make<tensor::ExtractOp>(
        value, llvm::map_to_vector(type.getShape(), [&](int64_t size) {
          return indexBelow(size);
        }));
  return convert(value, mainElement);
}

/// Lets the result of `op` show, if it has one.
void Generator::reveal(Operation *op) {
  if (op->getNumResults() == 0)
    return;
  scope.scalars.push_back(elementOf(op->getResult(0)));
  const Buffer out = anyBuffer();
  const Value value =
      convert(scope.scalars.back(), out.type().getElementType());
  make<memref::StoreOp>(value, out.value, indicesInto(out));
}

/// Puts `op`, the last that was made, under a `vector.mask` half of the time.
Operation *Generator::perhapsMasked(Operation *op) {
  if (!choices.oneIn(2))
    return op;
  const auto type = VectorType::get(kLanes, b.getI1Type());
  b.setInsertionPoint(op);
  Value mask;
  if (choices.oneIn(2)) {
    const Value count = indexBelow(kLanes + 1);
    mask = make<vector::CreateMaskOp>(type, ValueRange(count));
  } else {
    const bool isFirstOn = choices.oneIn(2);
    mask = make<arith::ConstantOp>(
        DenseElementsAttr::get(type, ArrayRef<bool>{isFirstOn, !isFirstOn}));
  }
  b.setInsertionPointAfter(op);
  return vector::maskOperation(b, op, mask);
}

/// An op that can be masked. All its lanes are in bounds, so it is defined with
/// any mask and with none.
void Generator::computeOnLanes() {
  const Buffer buffer = anyBuffer();
  const Type element = buffer.type().getElementType();
  const auto type = VectorType::get(kLanes, element);
  Shape shape(buffer.type().getRank(), 1);
  shape.back() = kLanes;
  const SmallVector<Value> start = offsetsFor(buffer, shape);
  const Value other = scalar(element);
  auto read = make<vector::TransferReadOp>(type, buffer.value, start, other);
  const unsigned kind = choices.below(5);
  if (kind == 0)
    return reveal(perhapsMasked(read));

  const Value lanes = read.getResult();
  using Kind = vector::CombiningKind;
  const Kind combiner = choices.among({Kind::ADD, Kind::MAXSI, Kind::XOR});
  Operation *op = nullptr;
  if (kind == 1 && !buffer.mayOverlapItself()) {
    const Value written =
        combine(lanes, make<vector::BroadcastOp>(type, other));
    op = make<vector::TransferWriteOp>(written, buffer.value,
                                       offsetsFor(buffer, shape));
  } else if (kind == 2) {
    op = make<vector::MultiDimReductionOp>(lanes, other, ArrayRef{true},
                                           combiner);
  } else if (kind == 3) {
    const AffineExpr lane = b.getAffineDimExpr(0);
    op = make<vector::ContractionOp>(
        lanes, lanes, other, ArrayRef<ArrayRef<AffineExpr>>{lane, lane, {}},
        ArrayRef{vector::IteratorType::reduction});
  } else {
    op = make<vector::ReductionOp>(combiner, lanes);
  }
  reveal(perhapsMasked(op));
}

/// What a body gives for the cell at `position`, which is below `size`.
Value Generator::cellOfBody(Value position, int64_t size) {
  scope.counters.push_back({position, size});
  Value value =
      choices.oneIn(2) ? scalar(mainElement) : convert(position, mainElement);
  if (choices.oneIn(2)) {
    const Buffer buffer = anyBuffer();
    const Value loaded =
        make<memref::LoadOp>(buffer.value, indicesInto(buffer));
    value = combine(value, convert(loaded, mainElement));
  }
  if (depth <= kDeepestNest && choices.oneIn(3))
    value = combine(value, elementOf(tensorFromBody()->getResult(0)));
  return value;
}

/// A `linalg.generic`, `tensor.pad` or `tensor.generate`.
Operation *Generator::tensorFromBody() {
  const int64_t size = choices.between(2, 3);
  const auto type = RankedTensorType::get({size}, mainElement);
  const unsigned kind = choices.below(4);
  if (kind < 2) {
    const Value empty = make<tensor::EmptyOp>(type.getShape(), mainElement);
    auto op = make<linalg::GenericOp>(type, ValueRange(), empty,
                                      b.getMultiDimIdentityMap(1),
                                      utils::IteratorType::parallel,
                                      [](OpBuilder &, Location, ValueRange) {});
    inside(op.getBody(), [&] {
      make<linalg::YieldOp>(cellOfBody(make<linalg::IndexOp>(0), size));
    });
    return op;
  }
  Operation *op = nullptr;
  if (kind == 2) {
    const int64_t low = choices.below(size);
    const Value source = constant(type.clone({1}), 5);
    op = make<tensor::PadOp>(
        type, source, ArrayRef<OpFoldResult>{b.getIndexAttr(low)},
        ArrayRef<OpFoldResult>{b.getIndexAttr(size - 1 - low)},
        constant(mainElement, 0));
  } else {
    op = make<tensor::GenerateOp>(type, ValueRange(),
                                  [](OpBuilder &, Location, ValueRange) {});
  }
  Block *body = &op->getRegion(0).front();
  inside(body, [&] {
    make<tensor::YieldOp>(cellOfBody(body->getArgument(0), size));
  });
  return op;
}

void Generator::computeInBody() { reveal(tensorFromBody()); }

/// Whether `op` is defined again later on, as long as no buffer is freed.
static bool isRepeatable(Operation &op) {
  return isa<memref::LoadOp, memref::StoreOp, linalg::GenericOp, tensor::PadOp,
             tensor::GenerateOp, vector::MaskOp, vector::MaskableOpInterface>(
      op);
}

/// For profiles that free nothing before the end of its block.
void Generator::repeatEarlier() {
  SmallVector<Operation *> earlier, notable;
  Block *block = b.getInsertionBlock();
  for (auto end = b.getInsertionPoint();;) {
    for (Operation &op : llvm::make_range(block->begin(), end))
      if (isRepeatable(op))
        (isa<memref::LoadOp, memref::StoreOp>(op) ? earlier : notable)
            .push_back(&op);
    Operation *around = block->getParentOp();
    if (around == function)
      break;
    block = around->getBlock();
    end = around->getIterator();
  }
  // Loads and stores abound, and would crowd out the rest.
  if (!notable.empty() && (earlier.empty() || !choices.oneIn(4)))
    earlier = notable;
  if (earlier.empty())
    return simpleStatement();
  Operation *op = choices.among(earlier);
  if (auto mask = dyn_cast<vector::MaskOp>(op); mask && !choices.oneIn(3))
    op = mask.getMaskableOp();
  op = b.clone(*op);
  reveal(isa<vector::MaskableOpInterface>(op) ? perhapsMasked(op) : op);
}
