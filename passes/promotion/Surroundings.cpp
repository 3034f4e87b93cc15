#include "passes/promotion/Surroundings.h"

#include "ir/tile/TileOps.h"
#include "passes/analysis/Sharing.h"
#include "passes/analysis/Timeline.h"
#include "passes/promotion/Scope.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace memproof;

bool memproof::isAtomic(Operation *op) {
  return isa<memref::AtomicRMWOp, memref::GenericAtomicRMWOp>(op) ||
         tile::isAtomic(op);
}

bool memproof::ordersMemory(Operation *op) {
  if (auto access = dyn_cast<tile::AccessOpInterface>(op))
    return tile::acquires(access.getMemoryOrdering()) ||
           tile::releases(access.getMemoryOrdering());
  if (!isAtomic(op))
    return false;
  auto simple = dyn_cast<memref::AtomicRMWOp>(op);
  Value base = simple ? simple.getMemref()
                      : cast<memref::GenericAtomicRMWOp>(op).getMemref();
  while (auto view = base.getDefiningOp<ViewLikeOpInterface>())
    base = view.getViewSource();
  return !isAttribution(base) &&
         !isa_and_nonnull<memref::AllocOp, memref::AllocaOp>(
             base.getDefiningOp());
}

static bool holdsCall(Operation *op) {
  return findOp(op, llvm::IsaPred<CallOpInterface, gpu::LaunchFuncOp>);
}

static bool isParallelLoop(Operation *op) {
  return !isa<gpu::LaunchOp, gpu::GPUFuncOp>(op) &&
         executionOf(op) == Execution::Parallel;
}

const Surroundings::Landmarks &Surroundings::landmarks() {
  if (found)
    return *found;
  Landmarks &marks = found.emplace();
  top->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!marks.ordering && ordersMemory(op))
      marks.ordering = op;
    const bool isAsynchronous =
        isa<gpu::LaunchOp, gpu::LaunchFuncOp>(op) && op->getNumResults() != 0;
    if (!marks.concurrent &&
        (isAsynchronous || (isParallelLoop(op) && holdsCall(op))))
      marks.concurrent = op;
    if (isa<gpu::LaunchOp, gpu::GPUFuncOp>(op) && holdsCall(op))
      marks.calling.push_back(op);
  });
  return marks;
}

Operation *Surroundings::findCompany(Operation *launch, Operation *function) {
  if (Operation *outer = launchAround(launch))
    return outer;
  for (Operation *op = launch->getParentOp(); op; op = op->getParentOp())
    if (isParallelLoop(op))
      return op;
  if (Operation *op = landmarks().concurrent)
    return op;
  // The threads of another launch may all call the function of this one.
  for (Operation *op : landmarks().calling)
    if (!op->isAncestor(launch))
      return callers.mayBeCalled(function) ? op : nullptr;
  return nullptr;
}

static bool mayFreeSomething(Operation *op) {
  return isa<MemoryEffectOpInterface>(op)
             ? hasEffect<MemoryEffects::Free>(op)
             : isFence(op) && !isAtomic(op) && !isa<gpu::BarrierOp>(op);
}

/// The ops of `block` in which something may be freed, in text order.
ArrayRef<Operation *> Surroundings::freeingOpsOf(Block *block) {
  auto [entry, isNew] = freeing.try_emplace(block);
  if (isNew)
    for (Operation &op : *block)
      if (findOp(&op, mayFreeSomething))
        entry->second.push_back(&op);
  return entry->second;
}

/// Whether `base` may have been freed by the time that `site` starts.
bool Surroundings::mayBeFreedBefore(Value base, Operation *site,
                                    const Effects &effects) {
  auto mayFree = [&](Operation *root) {
    return findOp(root, [&](Operation *op) {
      return mayFreeSomething(op) &&
             (!isa<MemoryEffectOpInterface>(op) || effects.mayWrite(op, base));
    });
  };
  Block *home = base.getParentBlock();
  // A kernel starts with its arguments.
  if (site == home->getParentOp())
    return false;
  Operation *last = home->findAncestorOpInBlock(*site);
  if (!last)
    return llvm::any_of(*home->getParent(), [&](Block &block) {
      return llvm::any_of(freeingOpsOf(&block), mayFree);
    });

  ArrayRef<Operation *> ops = freeingOpsOf(home);
  auto countBefore = [&](Operation *end) {
    return llvm::partition_point(
               ops, [&](Operation *op) { return op->isBeforeInBlock(end); }) -
           ops.begin();
  };
  if (Operation *definition = base.getDefiningOp())
    ops = ops.drop_front(countBefore(definition));
  size_t count = countBefore(last);
  // An op around `site` counts as a whole, since it may be a loop.
  if (last != site && count < ops.size() && ops[count] == last)
    ++count;
  return llvm::any_of(ops.take_front(count), mayFree);
}

bool Surroundings::isWhollyThere(Value base, Operation *site,
                                 const Effects &effects) {
  if (base.getDefiningOp<memref::GetGlobalOp>())
    return true;
  if (!BlockScope::isInput(base) &&
      !isa_and_nonnull<memref::AllocOp, memref::AllocaOp>(base.getDefiningOp()))
    return false;
  return !isa<BaseMemRefType>(base.getType()) ||
         !mayBeFreedBefore(base, site, effects);
}

bool Surroundings::getsOnlyInputs(Operation *function, const Effects &effects) {
  auto passesInputs = [&](Operation *site) {
    Operation *caller = site->getParentOfType<FunctionOpInterface>();
    return caller && !callers.mayBeCalled(caller) &&
           llvm::all_of(site->getOperands(), [&](Value operand) {
             return getConstantIntValue(operand) ||
                    isa<FloatType>(operand.getType()) ||
                    isWhollyThere(operand, site, effects);
           });
  };
  auto [known, isNew] = onlyInputs.try_emplace(function);
  if (isNew) {
    const auto sites = callers.sitesOf(function);
    known->second = sites && llvm::all_of(*sites, passesInputs);
  }
  return known->second;
}
