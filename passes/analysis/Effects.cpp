#include "passes/analysis/Effects.h"

#include "ir/tile/TileOps.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Iterators.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace memproof;

static bool isRelease(Operation *op) {
  if (auto access = dyn_cast<tile::AccessOpInterface>(op))
    return tile::releases(access.getMemoryOrdering());
  return isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp, gpu::BarrierOp>(
      op);
}

/// The values on which `op` declares one of `Kinds`; null stands for any.
template <typename... Kinds>
static SmallVector<Value, 1> affectedBy(Operation *op) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  if (auto known = dyn_cast<MemoryEffectOpInterface>(op))
    known.getEffects(effects);
  SmallVector<Value, 1> affected;
  for (const MemoryEffects::EffectInstance &effect : effects)
    if (isa<Kinds...>(effect.getEffect()))
      affected.push_back(effect.getValue());
  return affected;
}

SmallVector<Value, 1> memproof::changedBy(Operation *op) {
  return affectedBy<MemoryEffects::Write, MemoryEffects::Free>(op);
}

bool memproof::isFence(Operation *op) {
  if (isRelease(op))
    return true;
  // It declares no effects only so that two of them are not merged.
  if (op->getName().getStringRef() == "bufferization.alloc_tensor")
    return false;
  if (!isa<MemoryEffectOpInterface>(op))
    return !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  return llvm::any_of(changedBy(op), [](Value changed) {
    return !changed || !isa<MemRefType>(changed.getType());
  });
}

bool memproof::hasNoEffects(Operation *root) {
  return !findOp(root, [](Operation *op) {
    auto known = dyn_cast<MemoryEffectOpInterface>(op);
    return known ? !known.hasNoEffect()
                 : !op->hasTrait<OpTrait::HasRecursiveMemoryEffects>();
  });
}

bool memproof::mayChangeMemory(Operation *root) {
  return findOp(root, [](Operation *op) {
    return isFence(op) || !changedBy(op).empty();
  });
}

bool memproof::isUnneeded(Operation *root) {
  return isOpTriviallyDead(root) && !mayChangeMemory(root);
}

Operation *memproof::launchAround(Operation *op) {
  if (auto launch = op->getParentOfType<gpu::LaunchOp>())
    return launch;
  auto function = op->getParentOfType<gpu::GPUFuncOp>();
  return function && function.isKernel() ? function : nullptr;
}

bool memproof::isSafeAnywhere(Operation *op) {
  if (op->getNumRegions() != 0 || !isMemoryEffectFree(op))
    return false;
  const StringRef dialect = op->getName().getDialectNamespace(),
                  name = op->getName().stripDialect();
  if (dialect == "arith" || dialect == "index") {
    if (!(name.contains("div") || name.starts_with("rem")) ||
        name.ends_with("f"))
      return true;
    APInt divisor;
    return matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) &&
           !divisor.isZero() && !divisor.isAllOnes();
  }
  if (isa<gpu::ThreadIdOp, gpu::BlockIdOp, gpu::BlockDimOp, gpu::GridDimOp,
          gpu::GlobalIdOp>(op))
    return !op->hasAttr("upper_bound");
  if (isa<memref::DimOp>(op))
    return isSpeculatable(op);
  // A view with a broken precondition is poison until it is used.
  return dialect == "math" ||
         (dialect == "tensor" &&
          (name == "splat" || name == "from_elements")) ||
         isa<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp,
             memref::SubViewOp, memref::CastOp, memref::TransposeOp,
             memref::ReinterpretCastOp, memref::GetGlobalOp>(op);
}

void memproof::eraseUnusedSafeOps(Operation *root) {
  root->walk<WalkOrder::PostOrder, ReverseIterator>([](Operation *op) {
    if (op->use_empty() && isSafeAnywhere(op))
      op->erase();
  });
}

bool memproof::hasPoisonFlags(Operation *op) {
  auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  return op->hasAttr("isExact") || (flagged && (flagged.hasNoSignedWrap() ||
                                                flagged.hasNoUnsignedWrap()));
}

std::optional<CellAccess> CellAccess::of(Operation *op) {
  std::optional<CellAccess> access =
      llvm::TypeSwitch<Operation *, std::optional<CellAccess>>(op)
          .Case<memref::LoadOp, memref::StoreOp>([&](auto plain) {
            return CellAccess{op,
                              plain.getMemref(),
                              AffineMap::getMultiDimIdentityMap(
                                  plain.getIndices().size(), op->getContext()),
                              plain.getIndices(),
                              {}};
          })
          .Case<affine::AffineLoadOp, affine::AffineStoreOp>([&](auto mapped) {
            return CellAccess{op,
                              mapped.getMemref(),
                              mapped.getAffineMap(),
                              mapped.getMapOperands(),
                              {}};
          })
          .Default(std::nullopt);
  if (access && op->getNumResults() == 0)
    access->stored = op->getOperand(0);
  return access;
}

bool Effects::synchronizes(Operation *op) const {
  auto access = dyn_cast<tile::AccessOpInterface>(op);
  return isFence(op) || (access && tile::acquires(access.getMemoryOrdering()));
}

bool Effects::mayWrite(Operation *op, Value memref) const {
  return llvm::any_of(changedBy(op), [&](Value changed) {
    return changed && aliases.mayAlias(changed, memref);
  });
}

bool Effects::mayRead(Operation *op, Value memref) const {
  return llvm::any_of(affectedBy<MemoryEffects::Read>(op), [&](Value read) {
    return !read || aliases.mayAlias(read, memref);
  });
}

Operation *memproof::findOp(Operation *root,
                            function_ref<bool(Operation *)> test) {
  Operation *found = nullptr;
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    found = test(op) ? op : nullptr;
    return found ? WalkResult::interrupt() : WalkResult::advance();
  });
  return found;
}

Operation *Effects::findChange(Operation *root, Value memref) const {
  return findOp(root, [&](Operation *op) {
    return synchronizes(op) || mayWrite(op, memref);
  });
}

Operation *Effects::findObserver(Operation *root, Value memref) const {
  return findOp(root, [&](Operation *op) {
    return synchronizes(op) || mayRead(op, memref);
  });
}
