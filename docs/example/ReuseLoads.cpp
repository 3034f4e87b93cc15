// A pass with a bug. See ../tutorial.md.
#include "ReuseLoads.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

static bool mayChange(Operation *op, memref::LoadOp load) {
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return store.getMemRef() == load.getMemRef();
  return !isa<memref::LoadOp>(op) && !isMemoryEffectFree(op);
}

namespace {

/// Replaces a load by an earlier one from the same cell.
struct ReuseLoads : PassWrapper<ReuseLoads, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReuseLoads)

  StringRef getArgument() const override { return "reuse-loads"; }

  void runOnOperation() override {
    getOperation()->walk([](memref::LoadOp load) {
      for (Operation *op = load->getPrevNode(); op && !mayChange(op, load);
           op = op->getPrevNode())
        if (isa<memref::LoadOp>(op) &&
            llvm::equal(op->getOperands(), load->getOperands())) {
          load->replaceAllUsesWith(op);
          return load.erase();
        }
    });
  }
};

} // namespace

void registerReuseLoads() { PassRegistration<ReuseLoads>(); }
