#include "passes/analysis/Sharing.h"

#include "passes/analysis/Effects.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace memproof;

bool memproof::isAttribution(Value memref) {
  auto argument = dyn_cast<BlockArgument>(memref);
  if (!argument || !argument.getOwner()->isEntryBlock())
    return false;
  Operation *owner = argument.getOwner()->getParentOp();
  if (auto function = dyn_cast<gpu::GPUFuncOp>(owner))
    return argument.getArgNumber() >= function.getArgumentTypes().size();
  return isa<gpu::LaunchOp>(owner);
}

bool memproof::isSharedAllocation(Operation *op) {
  return isa<memref::AllocOp, memref::AllocaOp>(op) &&
         isWorkgroupSpace(
             cast<MemRefType>(op->getResult(0).getType()).getMemorySpace());
}

Operation *memproof::findSharedAllocation(Operation *root) {
  return findOp(root, [](Operation *op) {
    return isSharedAllocation(op) || isa<CallOpInterface>(op) ||
           op->getName().getStringRef() == "nvgpu.mbarrier.create";
  });
}
