#include "fuzz/generator/Twins.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace memproof::fuzz;

static constexpr int64_t kLanes = 2;

/// One element of a tensor or a vector, or `value` itself.
Value TwinStatements::elementOf(Value value) {
  auto type = dyn_cast<ShapedType>(value.getType());
  if (isa_and_present<VectorType>(type))
    value = make<vector::ExtractOp>(value, choices.below(kLanes));
  else if (type)
    value = make<tensor::ExtractOp>(
        value, llvm::map_to_vector(type.getShape(), [&](int64_t size) {
          return scalars.indexBelow(size);
        }));
  return scalars.convert(value, kernel.mainElement);
}

/// Lets the result of `op` show, if it has one.
void TwinStatements::reveal(Operation *op) {
  if (op->getNumResults() == 0)
    return;
  scope.scalars.push_back(elementOf(op->getResult(0)));
  const Buffer out = buffers.any();
  const Value value =
      scalars.convert(scope.scalars.back(), out.type().getElementType());
  make<memref::StoreOp>(value, out.value, scalars.indicesInto(out));
}

/// Puts `op`, the last that was made, under a `vector.mask` half of the time.
Operation *TwinStatements::perhapsMasked(Operation *op) {
  if (!choices.oneIn(2))
    return op;
  const auto type = VectorType::get(kLanes, b.getI1Type());
  b.setInsertionPoint(op);
  Value mask;
  if (choices.oneIn(2)) {
    const Value count = scalars.indexBelow(kLanes + 1);
    mask = make<vector::CreateMaskOp>(type, ValueRange(count));
  } else {
    const bool isFirstOn = choices.oneIn(2);
    mask = make<arith::ConstantOp>(
        DenseElementsAttr::get(type, ArrayRef<bool>{isFirstOn, !isFirstOn}));
  }
  b.setInsertionPointAfter(op);
  return vector::maskOperation(b, op, mask);
}

void TwinStatements::computeOnLanes() {
  const Buffer buffer = buffers.any();
  const Type element = buffer.type().getElementType();
  const auto type = VectorType::get(kLanes, element);
  Shape shape(buffer.type().getRank(), 1);
  shape.back() = kLanes;
  const SmallVector<Value> start = scalars.offsetsFor(buffer, shape);
  const Value other = scalars.any(element);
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
        scalars.combine(lanes, make<vector::BroadcastOp>(type, other));
    op = make<vector::TransferWriteOp>(written, buffer.value,
                                       scalars.offsetsFor(buffer, shape));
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
Value TwinStatements::cellOfBody(Value position, int64_t size) {
  scope.counters.push_back({position, size});
  Value value = choices.oneIn(2)
                    ? scalars.any(kernel.mainElement)
                    : scalars.convert(position, kernel.mainElement);
  if (choices.oneIn(2)) {
    const Buffer buffer = buffers.any();
    const Value loaded =
        make<memref::LoadOp>(buffer.value, scalars.indicesInto(buffer));
    value = scalars.combine(value, scalars.convert(loaded, kernel.mainElement));
  }
  if (kernel.depth() <= kDeepestNest && choices.oneIn(3))
    value = scalars.combine(value, elementOf(tensorFromBody()->getResult(0)));
  return value;
}

/// A `linalg.generic`, `tensor.pad` or `tensor.generate`.
Operation *TwinStatements::tensorFromBody() {
  const int64_t size = choices.between(2, 3);
  const auto type = RankedTensorType::get({size}, kernel.mainElement);
  const unsigned kind = choices.below(4);
  if (kind < 2) {
    const Value empty =
        make<tensor::EmptyOp>(type.getShape(), kernel.mainElement);
    auto op = make<linalg::GenericOp>(type, ValueRange(), empty,
                                      b.getMultiDimIdentityMap(1),
                                      utils::IteratorType::parallel,
                                      [](OpBuilder &, Location, ValueRange) {});
    kernel.inside(op.getBody(), [&] {
      make<linalg::YieldOp>(cellOfBody(make<linalg::IndexOp>(0), size));
    });
    return op;
  }
  Operation *op = nullptr;
  if (kind == 2) {
    const int64_t low = choices.below(size);
    const Value source = kernel.constant(type.clone({1}), 5);
    op = make<tensor::PadOp>(
        type, source, ArrayRef<OpFoldResult>{b.getIndexAttr(low)},
        ArrayRef<OpFoldResult>{b.getIndexAttr(size - 1 - low)},
        kernel.constant(kernel.mainElement, 0));
  } else {
    op = make<tensor::GenerateOp>(type, ValueRange(),
                                  [](OpBuilder &, Location, ValueRange) {});
  }
  Block *body = &op->getRegion(0).front();
  kernel.inside(body, [&] {
    make<tensor::YieldOp>(cellOfBody(body->getArgument(0), size));
  });
  return op;
}

void TwinStatements::computeInBody() { reveal(tensorFromBody()); }

/// Whether `op` is defined again later on, as long as no buffer is freed.
static bool isRepeatable(Operation &op) {
  return isa<memref::LoadOp, memref::StoreOp, linalg::GenericOp, tensor::PadOp,
             tensor::GenerateOp, vector::MaskOp, vector::MaskableOpInterface>(
      op);
}

void TwinStatements::repeatEarlier() {
  SmallVector<Operation *> earlier, notable;
  Block *block = b.getInsertionBlock();
  for (auto end = b.getInsertionPoint();;) {
    for (Operation &op : llvm::make_range(block->begin(), end))
      if (isRepeatable(op))
        (isa<memref::LoadOp, memref::StoreOp>(op) ? earlier : notable)
            .push_back(&op);
    Operation *around = block->getParentOp();
    if (around == kernel.function())
      break;
    block = around->getBlock();
    end = around->getIterator();
  }
  // Loads and stores abound, and would crowd out the rest.
  if (!notable.empty() && (earlier.empty() || !choices.oneIn(4)))
    earlier = notable;
  if (earlier.empty())
    return statements.emitSimplest();
  Operation *op = choices.among(earlier);
  if (auto mask = dyn_cast<vector::MaskOp>(op); mask && !choices.oneIn(3))
    op = mask.getMaskableOp();
  op = b.clone(*op);
  reveal(isa<vector::MaskableOpInterface>(op) ? perhapsMasked(op) : op);
}
