#include "passes/analysis/Timeline.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;

Execution memproof::executionOf(Operation *op) {
  if (isa<scf::IfOp, scf::IndexSwitchOp, affine::AffineIfOp>(op))
    return Execution::Branch;
  if (isa<scf::ForOp, scf::WhileOp, affine::AffineForOp>(op))
    return Execution::Loop;
  if (isa<scf::ParallelOp, scf::ForallOp, affine::AffineParallelOp>(op))
    return Execution::Parallel;
  auto launch = dyn_cast<gpu::LaunchOp>(op);
  if (launch && !launch.getAsyncToken() && launch.getBody().hasOneBlock())
    return Execution::Parallel;
  return Execution::Opaque;
}

Operation *memproof::opaqueAncestor(Operation *op, Block *origin) {
  for (Operation *around = op->getParentOp();
       !around->isAncestor(origin->getParentOp());
       around = around->getParentOp())
    if (executionOf(around) == Execution::Opaque)
      return around;
  return nullptr;
}

void Timeline::number(Operation *op) {
  const unsigned first = next++;
  for (Region &region : op->getRegions())
    for (Operation &nested : region.getOps())
      number(&nested);
  spans[op] = {first, next - 1};
}

Interval Timeline::reach(Operation *user, Operation *origin) const {
  Operation *widest = user;
  for (Operation *around = user->getParentOp(); !around->isAncestor(origin);
       around = around->getParentOp())
    if (executionOf(around) != Execution::Branch)
      widest = around;
  return span(widest);
}
