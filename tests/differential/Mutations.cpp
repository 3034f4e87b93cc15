#include "tests/differential/Mutations.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::differential;

/// `id < limit`, which for some ids and limits is the same in a whole block.
static Value idCondition(OpBuilder &b, gpu::BarrierOp barrier, Random &random) {
  auto launch = barrier->getParentOfType<gpu::LaunchOp>();
  const gpu::KernelDim3 thread = launch.getThreadIds();
  const std::array ids{thread.x,
                       thread.x,
                       thread.x,
                       thread.x,
                       thread.y,
                       thread.z,
                       launch.getBlockIds().x};
  const Value id = ids[random() % ids.size()];
  const Value limit = arith::ConstantIndexOp::create(
      b, barrier.getLoc(), id == thread.x ? between(random, 1, 3) : 1);
  return arith::CmpIOp::create(b, barrier.getLoc(), arith::CmpIPredicate::ult,
                               id, limit);
}

/// With `hasTwin` the other threads wait too, but at a barrier of their own.
static void guard(gpu::BarrierOp barrier, bool hasTwin, Random &random) {
  OpBuilder b(barrier);
  auto branch = scf::IfOp::create(b, barrier.getLoc(),
                                  idCondition(b, barrier, random), hasTwin);
  barrier->moveBefore(branch.thenYield());
  if (hasTwin)
    branch.getElseBodyBuilder().clone(*barrier);
}

void differential::disturbBarriers(ModuleOp module, Random &random) {
  SmallVector<gpu::BarrierOp> barriers;
  module.walk([&](gpu::BarrierOp barrier) { barriers.push_back(barrier); });
  if (barriers.empty())
    return;
  gpu::BarrierOp chosen = barriers[random() % barriers.size()];
  const int64_t kind = between(random, 0, 5);
  if (kind < 2)
    return guard(chosen, /*hasTwin=*/kind == 0, random);
  // Mostly one alone, since a single race is the hardest to find.
  for (gpu::BarrierOp barrier : barriers)
    if (barrier == chosen || (kind == 5 && between(random, 0, 2) == 0))
      barrier.erase();
}

static void increment(OpOperand &operand) {
  if (!operand.get().getType().isIntOrIndex())
    return;
  OpBuilder b(operand.getOwner());
  const Location location = operand.getOwner()->getLoc();
  const Value one = arith::ConstantOp::create(
      b, location, b.getOneAttr(operand.get().getType()));
  operand.set(arith::AddIOp::create(b, location, operand.get(), one));
}

void differential::alter(ModuleOp module, Alteration alteration) {
  switch (alteration) {
  case Alteration::None:
    return;
  case Alteration::Stores:
    return module.walk(
        [](memref::StoreOp store) { increment(store.getValueMutable()); });
  case Alteration::Results:
    return module.walk([](func::ReturnOp op) {
      llvm::for_each(op->getOpOperands(), increment);
    });
  case Alteration::Barriers:
    return module.walk([](gpu::BarrierOp barrier) { barrier.erase(); });
  }
}
