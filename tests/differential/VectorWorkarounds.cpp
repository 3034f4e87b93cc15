#include "tests/differential/VectorWorkarounds.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

/// The `vector.mask` around `op`, or else `op`.
static Operation *withMask(vector::MaskableOpInterface op) {
  return op.isMasked() ? op->getParentOp() : op;
}

/// MLIR combines a read with its user wrongly: a write's folder forgets the
/// read's mask, and unrolling takes any `vector.insert` to insert what was
/// read. Neither looks through a region.
static void hideFromUsers(vector::TransferReadOp op) {
  Operation *read = withMask(op);
  ImplicitLocOpBuilder b(op.getLoc(), read->getNextNode());
  auto hidden = scf::ExecuteRegionOp::create(b, op.getType());
  read->replaceAllUsesWith(hidden);
  b.createBlock(&hidden.getRegion());
  scf::YieldOp::create(b, read->getResults());
}

static Value copyOf(ImplicitLocOpBuilder &b, Value tensor) {
  return bufferization::AllocTensorOp::create(
      b, cast<RankedTensorType>(tensor.getType()),
      /*dynamicSizes=*/ValueRange(), tensor);
}

/// Out of place, a masked or lower-rank write loses the cells that it should
/// keep. Between two copies it aliases nothing, and so is done in place.
static void isolate(vector::TransferWriteOp op) {
  if (!op.hasPureTensorSemantics())
    return;
  Operation *write = withMask(op);
  ImplicitLocOpBuilder b(op.getLoc(), write);
  op.getBaseMutable().assign(copyOf(b, op.getBase()));
  b.setInsertionPointAfter(write);
  Value written = write->getResult(0);
  const Value copy = copyOf(b, written);
  written.replaceAllUsesExcept(copy, copy.getDefiningOp());
}

/// The lowering fills the lanes that are off with the negative number nearest
/// to zero, which is not neutral.
static void unmaskMaximum(vector::MaskOp mask) {
  Operation *op = mask.getMaskableOp();
  if (!isa_and_present<vector::ReductionOp, vector::MultiDimReductionOp>(op) ||
      op->getAttrOfType<vector::CombiningKindAttr>("kind").getValue() !=
          vector::CombiningKind::MAXIMUMF)
    return;
  op->moveBefore(mask);
  ImplicitLocOpBuilder b(op->getLoc(), op);
  const auto type = cast<VectorType>(op->getOperand(0).getType());
  const APFloat lowest = APFloat::getInf(
      cast<FloatType>(type.getElementType()).getFloatSemantics(),
      /*Negative=*/true);
  op->setOperand(
      0, arith::SelectOp::create(b, mask.getMask(), op->getOperand(0),
                                 arith::ConstantOp::create(
                                     b, DenseElementsAttr::get(type, lowest))));
  mask->replaceAllUsesWith(op);
  mask.erase();
}

/// Makes `op` run along the last dimensions of a transposed view, with a vector
/// of its mask's shape. Gives the old vector's dimensions: those that were
/// broadcast, then those of the new vector.
template <typename OpT>
static SmallVector<int64_t> straighten(ImplicitLocOpBuilder &b, OpT op) {
  const AffineMap map = op.getPermutationMap();
  auto order = llvm::to_vector_of<int64_t>(map.getBroadcastDims());
  SmallVector<int64_t> fixed, along;
  SmallVector<bool> inBounds;
  for (const int64_t dim : llvm::seq(map.getNumDims())) {
    const std::optional<unsigned> inVector =
        map.getResultPosition(b.getAffineDimExpr(dim));
    (inVector ? along : fixed).push_back(dim);
    if (inVector) {
      order.push_back(*inVector);
      inBounds.push_back(op.isDimInBounds(*inVector));
    }
  }
  const auto dims = llvm::to_vector(llvm::concat<int64_t>(fixed, along));
  op.getBaseMutable().assign(memref::TransposeOp::create(
      b, op.getBase(),
      AffineMapAttr::get(AffineMap::getPermutationMap(dims, b.getContext()))));
  op.getIndicesMutable().assign(
      applyPermutation(SmallVector<Value>(op.getIndices()), dims));
  op.setPermutationMap(AffineMap::getMinorIdentityMap(dims.size(), along.size(),
                                                      b.getContext()));
  op.setInBoundsAttr(b.getBoolArrayAttr(inBounds));
  return order;
}

/// Unrolling takes the wrong lanes from the mask of such a transfer.
static bool confusesUnrolling(VectorTransferOpInterface op) {
  return op.getMask() && op.getVectorType().getRank() > 1 &&
         !op.getPermutationMap().isMinorIdentity();
}

static void straightenRead(vector::TransferReadOp op) {
  if (!confusesUnrolling(op))
    return;
  ImplicitLocOpBuilder b(op.getLoc(), op);
  const SmallVector<int64_t> order = straighten(b, op);
  const VectorType type = op.getVectorType();
  Value lanes = op.getVector();
  lanes.setType(VectorType::get(op.getMask().getType().getShape(),
                                type.getElementType()));
  b.setInsertionPointAfter(op);
  auto broadcast = vector::BroadcastOp::create(
      b,
      VectorType::get(applyPermutation(type.getShape(), order),
                      type.getElementType()),
      lanes);
  lanes.replaceAllUsesExcept(
      vector::TransposeOp::create(b, broadcast, invertPermutationVector(order)),
      broadcast);
}

static void straightenWrite(vector::TransferWriteOp op) {
  if (!confusesUnrolling(op))
    return;
  ImplicitLocOpBuilder b(op.getLoc(), op);
  const SmallVector<int64_t> order = straighten(b, op);
  op.getValueToStoreMutable().assign(
      vector::TransposeOp::create(b, op.getValueToStore(), order));
}

void memproof::differential::prepareForBufferization(ModuleOp module) {
  module.walk(hideFromUsers);
  module.walk(isolate);
  module.walk(unmaskMaximum);
}

void memproof::differential::prepareForUnrolling(ModuleOp module) {
  module.walk(straightenRead);
  module.walk(straightenWrite);
}
