// The verifiers of the ops in TileValueOps.td.
#include "ir/tile/TileOps.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace memproof::tile;

LogicalResult OpaqueOp::verify() {
  auto isTile = llvm::IsaPred<TensorType>;
  if (llvm::any_of(getInputs().getTypes(), [&](Type type) {
        return isTile(type) != isTile(getType());
      }))
    return emitOpError("needs only tiles, or only scalars");
  return success();
}

LogicalResult RearrangeOp::verify() {
  const AffineMap map = getMap();
  if (map.getNumDims() != getType().getRank() ||
      map.getNumSymbols() != getSymbols().size() ||
      map.getNumResults() != getSource().getType().getRank())
    return emitOpError("needs a map from the dimensions of its result and its "
                       "symbols to the dimensions of its source");
  return success();
}

LogicalResult MmaOp::verify() {
  const ArrayRef<int64_t> left = getLeft().getType().getShape(),
                          right = getRight().getType().getShape(),
                          sum = getType().getShape();
  if (sum.size() < 2 || left.size() != sum.size() ||
      right.size() != sum.size() || left.drop_back() != sum.drop_back() ||
      right.drop_back(2) != sum.drop_back(2) ||
      right.end()[-2] != left.back() || right.back() != sum.back())
    return emitOpError("needs tiles of M x K, K x N and M x N, in one batch");
  return success();
}

template <typename OpT>
static LogicalResult verifyCombining(OpT op, bool keepsAxis) {
  if (op.getTiles().empty())
    return op.emitOpError("needs a tile");
  const ArrayRef<int64_t> shape =
      cast<ShapedType>(op.getTiles().front().getType()).getShape();
  if (op.getAxis() >= shape.size() || llvm::is_contained(shape, 0))
    return op.emitOpError("needs an axis of tiles that are not empty");
  SmallVector<int64_t> left(shape);
  if (!keepsAxis)
    left.erase(left.begin() + op.getAxis());
  SmallVector<Type> elements, results;
  for (const Value tile : op.getTiles()) {
    const auto type = cast<ShapedType>(tile.getType());
    if (type.getShape() != shape)
      return op.emitOpError("needs tiles of one shape");
    elements.push_back(type.getElementType());
    results.push_back(left.empty()
                          ? elements.back()
                          : RankedTensorType::get(left, elements.back()));
  }
  if (!llvm::equal(op.getResultTypes(), results))
    return op.emitOpError("must give ") << results;
  Block &body = op.getCombiner().front();
  if (!llvm::equal(op.getIdentities().getTypes(), elements) ||
      !llvm::equal(body.getArgumentTypes(),
                   llvm::concat<Type>(elements, elements)) ||
      body.empty() || !isa<YieldOp>(body.back()) ||
      !llvm::equal(body.back().getOperandTypes(), elements))
    return op.emitOpError("needs identities, totals and lanes of the types ")
           << elements;
  if (!isMemoryEffectFree(op))
    return op.emitOpError("needs a region without effects");
  return success();
}

LogicalResult ReduceOp::verify() { return verifyCombining(*this, false); }
LogicalResult ScanOp::verify() { return verifyCombining(*this, true); }
