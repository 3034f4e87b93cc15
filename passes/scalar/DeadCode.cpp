// Everything is dead until an effect is shown to need it, so values that only
// feed themselves round a loop go too.
#include "passes/scalar/Scalar.h"

#include "passes/copies/DeadBuffers.h"
#include "passes/support/Results.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;

namespace {

/// One position in what a loop or a branch passes on. It goes as a whole.
struct Slot {
  SmallVector<OpOperand *, 2> feeds;
  SmallVector<Value, 2> values;
};

} // namespace

static SmallVector<Slot> slotsOf(Operation *op) {
  SmallVector<Slot> slots;
  auto exitOf = [&](unsigned region) {
    return op->getRegion(region).front().getTerminator()->getOpOperands();
  };
  if (isa<scf::IfOp, affine::AffineIfOp>(op)) {
    for (auto [at, result] : llvm::enumerate(op->getResults()))
      slots.push_back({{&exitOf(0)[at], &exitOf(1)[at]}, {result}});
  } else if (isa<scf::ForOp, affine::AffineForOp>(op)) {
    auto loop = cast<LoopLikeOpInterface>(op);
    for (auto [at, result] : llvm::enumerate(op->getResults()))
      slots.push_back({{&loop.getInitsMutable()[at], &exitOf(0)[at]},
                       {result, loop.getRegionIterArgs()[at]}});
  } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
    for (auto [at, argument] : llvm::enumerate(loop.getBeforeArguments()))
      slots.push_back({{&op->getOpOperand(at), &exitOf(1)[at]}, {argument}});
    for (auto [at, result] : llvm::enumerate(op->getResults()))
      slots.push_back(
          {{&exitOf(0)[at + 1]}, {result, loop.getAfterArguments()[at]}});
  }
  return slots;
}

static bool isNeeded(Operation *op) {
  // It may wait for another thread.
  if (isa<scf::WhileOp, SymbolOpInterface>(op))
    return true;
  return !op->hasTrait<OpTrait::IsTerminator>() &&
         (isFence(op) || !changedBy(op).empty());
}

namespace {

class Liveness {
public:
  explicit Liveness(Operation *function) : function(function) {
    function->walk([&](Operation *op) {
      for (Slot &slot : slotsOf(op)) {
        slotFeeds.insert_range(slot.feeds);
        for (const Value value : slot.values)
          slots[value] = slot;
      }
    });
    function->walk([&](Operation *op) {
      if (isNeeded(op))
        mark(op);
    });
    while (!pending.empty())
      follow(pending.pop_back_val());
  }

  bool isLive(Operation *op) const { return ops.contains(op); }
  bool isLive(Value value) const { return values.contains(value); }

private:
  void mark(Value value) {
    if (values.insert(value).second)
      pending.push_back(value);
  }

  void mark(Operation *op) {
    if (!ops.insert(op).second)
      return;
    for (OpOperand &use : op->getOpOperands())
      if (!slotFeeds.contains(&use))
        mark(use.get());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (block.mightHaveTerminator())
          mark(&block.back());
    if (op != function)
      mark(op->getParentOp());
  }

  void follow(Value value) {
    Operation *maker = value.getDefiningOp();
    mark(maker ? maker : value.getParentBlock()->getParentOp());
    const auto slot = slots.find(value);
    if (slot == slots.end())
      return;
    for (OpOperand *feed : slot->second.feeds)
      mark(feed->get());
    for (const Value sibling : slot->second.values)
      mark(sibling);
  }

  Operation *function;
  DenseMap<Value, Slot> slots;
  DenseSet<OpOperand *> slotFeeds;
  DenseSet<Operation *> ops;
  DenseSet<Value> values;
  SmallVector<Value> pending;
};

} // namespace

/// Removes the operands that feed dead slots, and gives the values that they
/// fed.
static SmallVector<Value> starveDeadSlots(Operation *op,
                                          const Liveness &liveness) {
  SmallVector<Value> starved;
  // From the back, so that the earlier operands stay where they are.
  const SmallVector<Slot> slots = slotsOf(op);
  for (const Slot &slot : llvm::reverse(slots)) {
    if (liveness.isLive(slot.values.front()))
      continue;
    for (OpOperand *feed : slot.feeds) {
      const unsigned number = feed->getOperandNumber();
      if (auto loop = dyn_cast<affine::AffineForOp>(feed->getOwner())) {
        --loop.getProperties().operandSegmentSizes.back();
      }
      feed->getOwner()->eraseOperand(number);
    }
    llvm::append_range(starved, slot.values);
  }
  return starved;
}

static void eraseUnneeded(Operation *function, DeadCodeCounts &counts) {
  const Liveness liveness(function);
  SmallVector<Operation *> dead;
  SmallVector<std::pair<Operation *, SmallVector<Value>>> narrowed;
  function->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!liveness.isLive(op)) {
      dead.push_back(op);
      return WalkResult::skip();
    }
    if (auto starved = starveDeadSlots(op, liveness); !starved.empty())
      narrowed.emplace_back(op, std::move(starved));
    return WalkResult::advance();
  });
  for (Operation *op : dead)
    op->dropAllReferences();
  for (Operation *op : dead) {
    counts.ops += !op->hasTrait<OpTrait::ConstantLike>();
    op->erase();
  }
  for (auto &[op, starved] : narrowed) {
    counts.carried += llvm::count_if(starved, llvm::IsaPred<OpResult>);
    auto isStarved = [&](Value v) { return llvm::is_contained(starved, v); };
    for (Region &region : op->getRegions())
      region.front().eraseArguments(isStarved);
    dropResults(op, isStarved);
  }
}

/// Erases the stores of `block` whose cell is stored to again before anything
/// can see it.
static uint64_t eraseOverwritten(Block &block, const Effects &effects,
                                 Remarks remarks) {
  // Keeps a long block from taking quadratic time.
  constexpr unsigned kLookAhead = 256;
  uint64_t count = 0;
  for (Operation &op : llvm::make_early_inc_range(block)) {
    const auto store = CellAccess::of(&op);
    if (!store || !store->stored)
      continue;
    const auto later =
        llvm::make_range(std::next(op.getIterator()), block.end());
    unsigned distance = 0;
    const auto again = llvm::find_if(later, [&](Operation &next) {
      const auto other = CellAccess::of(&next);
      return ++distance > kLookAhead ||
             (other && other->stored && other->isSameCell(*store));
    });
    if (again == block.end() || distance > kLookAhead)
      continue;
    Operation *observer = nullptr;
    for (auto next = later.begin(); next != again && !observer; ++next)
      observer = effects.findObserver(&*next, store->memref);
    if (observer) {
      remarks.leftAlone(&op, "store kept", {observer, "may see it"});
      continue;
    }
    op.erase();
    ++count;
  }
  return count;
}

DeadCodeCounts memproof::removeDeadCode(FunctionOpInterface function,
                                        const Effects &effects,
                                        Remarks remarks) {
  DeadCodeCounts counts;
  SmallVector<Block *> blocks;
  function->walk([&](Block *block) { blocks.push_back(block); });
  for (Block *block : blocks)
    counts.stores += eraseOverwritten(*block, effects, remarks);
  eraseUnneeded(function, counts);

  SmallVector<Operation *> allocations;
  function.walk([&](Operation *op) {
    if (isa<memref::AllocOp, memref::AllocaOp>(op))
      allocations.push_back(op);
  });
  if (!allocations.empty()) {
    eraseDeadBuffers(function, allocations);
    eraseUnneeded(function, counts);
  }
  return counts;
}
