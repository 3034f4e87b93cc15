#include "oracle/import/entry/ModuleFacts.h"

#include "oracle/import/llvm/Raise.h"
#include "oracle/import/upstream/Bufferization.h"
#include "oracle/import/upstream/Subgroup.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;
namespace bufferization = mlir::bufferization;
namespace memref = mlir::memref;

/// Whether `op` does more with tensors than a tile kernel does.
static bool isOnWholeTensors(mlir::Operation *op, Trait traits) {
  auto isTensor = llvm::IsaPred<mlir::TensorType>;
  auto isNoTile = [&](mlir::Type type) {
    return isTensor(type) &&
           convertPassed(type, false).value_or(ValueType{}).kind !=
               ValueType::Kind::Tile;
  };
  for (mlir::Region &region : op->getRegions())
    if (llvm::any_of(region.getArgumentTypes(), isNoTile))
      return true;
  if (llvm::none_of(op->getOperandTypes(), isTensor) &&
      llvm::none_of(op->getResultTypes(), isTensor))
    return false;
  return llvm::any_of(op->getResultTypes(), isNoTile) ||
         (has(traits, Trait::Bufferizes) && !has(traits, Trait::SuitsTiles));
}

static bool castsLooseLayout(mlir::Operation *op) {
  auto cast = mlir::dyn_cast<memref::CastOp>(op);
  return cast &&
         !convertType(cast.getSource().getType()).value_or(ValueType{}).isDense;
}

static bool makesPoisonSizes(mlir::Operation *op) {
  auto poison = mlir::dyn_cast<mlir::ub::PoisonOp>(op);
  auto type =
      poison ? mlir::dyn_cast<mlir::TensorType>(poison.getType()) : nullptr;
  return type && !type.hasStaticShape();
}

/// Whether an external function takes a tensor in one module, and a memref in
/// the other.
static bool bufferizesDeclarations(mlir::ModuleOp module,
                                   mlir::ModuleOp other) {
  llvm::StringMap<size_t> tensors;
  bool differs = false;
  for (mlir::ModuleOp side : {module, other})
    side.walk<mlir::WalkOrder::PreOrder>([&](FunctionOpInterface function) {
      const size_t count = llvm::count_if(function.getArgumentTypes(),
                                          llvm::IsaPred<mlir::TensorType>);
      differs |=
          function.isExternal() &&
          tensors.try_emplace(function.getName(), count).first->second != count;
      return mlir::WalkResult::skip();
    });
  return differs;
}

static bool punsBytes(mlir::ModuleOp module) {
  llvm::SmallDenseSet<mlir::Type> viewed;
  module.walk([&](memref::ViewOp view) {
    if (view->hasAttr(kKeepsTypeAttr))
      return;
    viewed.insert(view.getType().getElementType());
    // The bytes may be used as bytes too.
    if (!llvm::all_of(view.getSource().getUsers(),
                      llvm::IsaPred<memref::ViewOp, memref::DeallocOp>))
      viewed.insert(view.getSource().getType().getElementType());
  });
  return viewed.size() > 1;
}

ModuleFacts::ModuleFacts(mlir::ModuleOp module, const ImportOptions &options)
    : globals(options.isTarget ? options.counterpart : module,
              options.isTarget ? module : options.counterpart, options),
      elided(module, options.counterpart) {
  const mlir::ModuleOp other = options.counterpart;
  Conventions &c = conventions;
  c.passesBuffers = !elided.inputs.empty() ||
                    (other && bufferizesDeclarations(module, other));
  SubgroupSize subgroupSize;
  for (const bool isOwn : {true, false})
    if (mlir::ModuleOp side = isOwn ? module : other)
      side.walk([&](mlir::Operation *op) {
        const Trait traits = traitsOf(op);
        c.passesBuffers = c.passesBuffers || isOnWholeTensors(op, traits);
        c.toleratesClones |= other && isOwn != options.isTarget &&
                             mlir::isa<bufferization::CloneOp>(op);
        isStructured |= has(traits, Trait::IsStructured);
        subgroupSize.learnFrom(op);
        if (!isOwn)
          return;
        c.observesLayouts |=
            has(traits, Trait::SeesLayout) || castsLooseLayout(op);
        c.hasLeases |= mlir::isa<bufferization::ToTensorOp>(op);
        c.hasRestrictDestination |= isRestrictDestination(op);
        hasPoisonSizes |= makesPoisonSizes(op);
        hasUnboundedViews |= has(traits, Trait::MayLeaveBounds);
      });
  c.subgroupSize = options.subgroupSize.value_or(subgroupSize.get());
  punsAllocations = hasUnboundedViews && punsBytes(module);
  if (!c.passesBuffers)
    return;
  c.sharesFutureBuffers = options.reading.distrustsBuffers ||
                          (options.isTarget && !options.reading.copiesBuffers &&
                           !copiesFutureBuffers(other));
  keepsWriteBacks = !options.isTarget || writesBack(other);
}
