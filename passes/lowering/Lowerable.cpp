#include "passes/lowering/Lowerable.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/Timeline.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;
using namespace memproof;

/// A constant with distinct lanes costs one store per lane.
static constexpr int64_t kLargestDenseConstant = 4096;

bool memproof::vanishes(Type type) {
  return isa<TensorType, tile::TokenType>(type);
}

static bool isTileType(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.hasStaticShape() && !tensor.getEncoding() &&
         tensor.getElementType().isIntOrIndexOrFloat();
}

static SmallVector<Type> vanishingTypes(Operation *op) {
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (Region &region : op->getRegions())
    for (Block &block : region)
      llvm::append_range(types, block.getArgumentTypes());
  llvm::erase_if(types, std::not_fn(vanishes));
  return types;
}

bool memproof::isCarrier(Operation *op) {
  if (isa<scf::YieldOp, scf::ConditionOp>(op))
    op = op->getParentOp();
  return isa<scf::IfOp, scf::IndexSwitchOp, scf::ForOp, scf::WhileOp>(op);
}

bool memproof::isElementwise(Operation *op) {
  return OpTrait::hasElementwiseMappableTraits(op) &&
         op->getNumRegions() == 0 && isMemoryEffectFree(op);
}

bool memproof::isTokenPlumbing(Operation *op) {
  return isa<tile::MakeTokenOp, tile::JoinTokensOp, arith::SelectOp,
             ub::PoisonOp>(op) &&
         isa<tile::TokenType>(op->getResult(0).getType());
}

static std::optional<Obstacle> checkOp(Operation *op) {
  if (auto constant = dyn_cast<arith::ConstantOp>(op)) {
    auto lanes = dyn_cast<DenseElementsAttr>(constant.getValue());
    if (!lanes || (!lanes.isSplat() && lanes.size() > kLargestDenseConstant))
      return Obstacle{op, "is too large, or holds no data"};
    return std::nullopt;
  }
  if (isa<tile::LoadOp, tile::WrappedLoadOp, tile::StoreOp,
          tile::WrappedStoreOp>(op)) {
    if (!cast<tile::AccessOpInterface>(op).getBase().getType().isStrided())
      return Obstacle{op, "accesses a memref without strides"};
    return std::nullopt;
  }
  if (isa<tile::AtomicRMWOp, tile::AtomicCASOp>(op)) {
    if (getElementTypeOrSelf(op->getResult(0)).isIndex())
      return Obstacle{op, "is on 'index', which the atomics of memref lack"};
    if (auto swap = dyn_cast<tile::AtomicCASOp>(op);
        swap && (swap.getFailsAsLoad() ||
                 isa<FloatType>(getElementTypeOrSelf(swap.getOld()))))
      return Obstacle{op, "fails as a load, or is on floats"};
    if (op->getAttr("scope") ==
        tile::ScopeAttr::get(op->getContext(), tile::Scope::System))
      return Obstacle{op, "has a wider scope than the atomics of memref"};
    return std::nullopt;
  }
  if (isCarrier(op) || isElementwise(op) || isTokenPlumbing(op) ||
      isa<tile::GatherOp, tile::ScatterOp, tensor::SplatOp, tensor::EmptyOp,
          tensor::FromElementsOp, tensor::ExtractOp, tensor::InsertOp,
          ub::PoisonOp>(op))
    return std::nullopt;
  return Obstacle{op, "has no lowering"};
}

/// A tile's buffer is freed at the end of its block, so all uses must be over
/// by then.
static std::optional<Obstacle> checkUse(Operation *user, Value value) {
  Block *home = value.getParentBlock();
  if (!home->findAncestorOpInBlock(*user))
    return Obstacle{user, "uses a tile or a token from another block"};
  if (Operation *opaque = opaqueAncestor(user, home))
    return Obstacle{opaque, "runs its region in an unknown way"};
  return std::nullopt;
}

SmallVector<Operation *> memproof::opsOnTiles(FunctionOpInterface function) {
  SmallVector<Operation *> ops;
  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!vanishingTypes(op).empty())
      ops.push_back(op);
  });
  return ops;
}

std::optional<Obstacle> memproof::findUnlowerable(FunctionOpInterface function,
                                                  ArrayRef<Operation *> ops) {
  if (llvm::any_of(function.getArgumentTypes(), vanishes) ||
      llvm::any_of(function.getResultTypes(), vanishes))
    return Obstacle{function, "has a tensor or a token in its signature"};
  for (Operation *op : ops) {
    for (const Type type : vanishingTypes(op))
      if (isa<TensorType>(type) && !isTileType(type))
        return Obstacle{op, "uses a tensor that is no static tile of scalars"};
    if (!op->getBlock()->mightHaveTerminator())
      return Obstacle{op, "stands in a block without a terminator"};
    if (op->getParentOfType<memref::GenericAtomicRMWOp>())
      return Obstacle{op, "stands in an atomic, which can hold no buffer"};
    for (const Value operand : op->getOperands())
      if (vanishes(operand.getType()))
        if (std::optional<Obstacle> obstacle = checkUse(op, operand))
          return obstacle;
    if (std::optional<Obstacle> obstacle = checkOp(op))
      return obstacle;
  }
  return std::nullopt;
}
