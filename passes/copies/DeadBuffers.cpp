// Data flows from a value to its users, from a write to its buffer, and from a
// buffer to its reads. A buffer is dead if no op that matters is downstream of
// it. Cycles, such as a tile that a loop only updates, are therefore dead too.

#include "passes/copies/DeadBuffers.h"

#include "passes/analysis/Effects.h"
#include "passes/copies/Snapshots.h"
#include "passes/support/Sizes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;

using OpSet = llvm::SetVector<Operation *>;

namespace {

class DataFlow {
public:
  explicit DataFlow(Operation *function);

  /// The dead among `allocations`, and everything downstream of them.
  OpSet findDead(ArrayRef<Operation *> allocations) const;

private:
  /// Whether `op` does nothing but give results, or change a local buffer.
  bool isOnlyData(Operation *op) const;

  /// The allocation that each write or deallocation changes, if it does not
  /// escape.
  DenseMap<Operation *, Operation *> buffers;
  DenseMap<Operation *, SmallVector<Operation *, 2>> writers;
  OpSet live;
};

} // namespace

bool DataFlow::isOnlyData(Operation *op) const {
  if (buffers.contains(op))
    return true;
  if (op->getNumRegions() != 0 || op->mightHaveTrait<OpTrait::IsTerminator>())
    return false;
  return writers.contains(op) ||
         isa<memref::LoadOp, affine::AffineLoadOp>(op) ||
         isMemoryEffectFree(op);
}

DataFlow::DataFlow(Operation *function) {
  function->walk([&](Operation *allocation) {
    if (!isa<memref::AllocOp, memref::AllocaOp>(allocation))
      return;
    const BufferUses uses(allocation);
    if (uses.escape)
      return;
    SmallVector<Operation *, 2> &own = writers[allocation];
    for (OpOperand *write : uses.writes)
      own.push_back(write->getOwner());
    llvm::append_range(own, uses.deallocations);
    for (Operation *writer : own)
      buffers[writer] = allocation;
  });

  function->walk([&](Operation *op) {
    if (!isOnlyData(op))
      live.insert(op);
  });
  for (size_t next = 0; next < live.size(); ++next) {
    Operation *op = live[next];
    for (const Value operand : op->getOperands())
      if (Operation *definition = operand.getDefiningOp())
        live.insert(definition);
    if (auto own = writers.find(op); own != writers.end())
      live.insert_range(own->second);
  }
}

OpSet DataFlow::findDead(ArrayRef<Operation *> allocations) const {
  OpSet dead;
  for (Operation *allocation : allocations)
    if (!live.contains(allocation))
      dead.insert(allocation);
  for (size_t next = 0; next < dead.size(); ++next) {
    Operation *op = dead[next];
    dead.insert_range(op->getUsers());
    if (Operation *buffer = buffers.lookup(op))
      dead.insert(buffer);
  }
  return dead;
}

/// Keeps a buffer that nothing reads from being needed for its sizes.
static void foldSizes(Operation *allocation) {
  const BufferUses uses(allocation);
  if (uses.reads.empty() && !uses.escape)
    for (Operation *query : uses.queries)
      if (SmallVector<Value> size;
          succeeded(OpBuilder(query).tryFold(query, size)) && !size.empty()) {
        query->replaceAllUsesWith(size);
        query->erase();
      }
}

/// Erases the loops and branches among and around `parents` that do nothing.
static void eraseIdleControl(Operation *function,
                             DenseSet<Operation *> parents) {
  function->walk([&](Operation *op) {
    if (!parents.erase(op) ||
        !isa<scf::ForOp, scf::IfOp, affine::AffineForOp>(op) || !isUnneeded(op))
      return;
    parents.insert(op->getParentOp());
    op->erase();
  });
}

ErasedCounts memproof::eraseDeadBuffers(Operation *function,
                                        ArrayRef<Operation *> allocations) {
  llvm::for_each(allocations, foldSizes);
  const OpSet dead = DataFlow(function).findDead(allocations);
  ErasedCounts counts;
  DenseSet<Operation *> parents;
  for (Operation *op : dead) {
    counts.copies += isa<memref::CopyOp>(op);
    if (isa<memref::AllocOp, memref::AllocaOp>(op))
      counts.bytes +=
          staticBytes(cast<MemRefType>(op->getResultTypes().front()))
              .value_or(0);
    parents.insert(op->getParentOp());
    op->dropAllReferences();
  }
  for (Operation *op : dead)
    op->erase();
  eraseIdleControl(function, std::move(parents));
  return counts;
}
