// Two ops give the same results if they are alike and have the same operands,
// and if these agree too:
//
//  - their context. `linalg.index` depends on the op around it, `gpu.thread_id`
//    on its launch, and an op under `vector.mask` on the mask. Upstream's CSE
//    sees none of this.
//  - the memory that they read, in their regions too.
#include "passes/scalar/Scalar.h"

#include "passes/analysis/Sharing.h"
#include "passes/support/Launches.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Iterators.h"

using namespace mlir;
using namespace memproof;

static bool dependsOnLaunch(Operation *op) {
  if (auto global = dyn_cast<memref::GetGlobalOp>(op))
    return isWorkgroupSpace(global.getType().getMemorySpace());
  return launchArgumentOf(op) || isa<gpu::GlobalIdOp>(op);
}

/// Whether `op`, its regions aside, is known to mean the same wherever it
/// stands. One of another dialect may depend even on which threads reach it.
static bool isContextFree(Operation *op) {
  const OperationName name = op->getName();
  return llvm::is_contained({"affine", "arith", "bufferization", "complex",
                             "index", "linalg", "math", "memref", "scf",
                             "tensor", "tile", "ub", "vector"},
                            name.getDialectNamespace()) &&
         name.getStringRef() != "linalg.index" && !dependsOnLaunch(op);
}

/// The block that two ops must have in common to mean the same; null for none.
static Block *contextOf(Operation *op) {
  if (isa<vector::MaskingOpInterface>(op->getParentOp()))
    return op->getBlock();
  if (dependsOnLaunch(op)) {
    Operation *launch = launchAround(op);
    return launch ? &launch->getRegion(0).front() : nullptr;
  }
  return findOp(op, std::not_fn(isContextFree)) ? op->getBlock() : nullptr;
}

/// Whether it matters which of two equal ops a result comes from.
static bool hasIdentity(Operation *op) {
  // The first makes a promise about its own results, and the others stand for
  // buffers of their own.
  return isa<memref::DistinctObjectsOp, bufferization::ToBufferOp,
             bufferization::AllocTensorOp>(op) ||
         (isa<MemoryEffectOpInterface>(op) &&
          hasEffect<MemoryEffects::Allocate>(op));
}

namespace {

struct Expression {
  Operation *op;
  Block *context;
  /// For an op that reads, the stretch without writes in which it stands.
  uint64_t memory;
};

class Merger {
public:
  /// Users must come after definitions, so `block` after its dominators.
  void visit(Block &block) {
    uint64_t memory = ++stretches;
    for (Operation &op : block) {
      visitRegions(&op);
      if (mayChangeMemory(&op))
        memory = ++stretches;
      else if (op.getNumResults() != 0 &&
               !op.mightHaveTrait<OpTrait::IsTerminator>() &&
               !findOp(&op, hasIdentity))
        merge({&op, contextOf(&op), hasNoEffects(&op) ? 0 : memory});
    }
  }

  void visitRegions(Operation *op) {
    // What is known outside cannot be used inside such an op.
    const bool isIsolated = op->getNumRegions() != 0 &&
                            op->mightHaveTrait<OpTrait::IsIsolatedFromAbove>();
    Table outer;
    if (isIsolated)
      std::swap(outer, available);
    for (Region &region : op->getRegions())
      visit(region);
    if (isIsolated)
      std::swap(outer, available);
  }

  SmallVector<Operation *> replaced;

private:
  using Table = DenseMap<uint64_t, SmallVector<Expression, 1>>;

  /// Walks the dominator tree, without recursion since it may be deep.
  void visit(Region &region) {
    if (region.empty())
      return;
    const size_t before = added.size();
    if (region.hasOneBlock()) {
      visit(region.front());
      return forgetFrom(before);
    }
    SmallVector<std::pair<DominanceInfoNode *, size_t>> pending{
        {dominance.getRootNode(&region), before}};
    while (!pending.empty()) {
      const auto [node, inherited] = pending.pop_back_val();
      forgetFrom(inherited);
      visit(*node->getBlock());
      for (DominanceInfoNode *child : node->children())
        pending.emplace_back(child, added.size());
    }
    forgetFrom(before);
  }

  void merge(const Expression &expression) {
    using Equivalence = OperationEquivalence;
    Operation *op = expression.op;
    const llvm::hash_code own = Equivalence::computeHash(
        op, Equivalence::directHashValue, Equivalence::ignoreHashValue,
        Equivalence::IgnoreLocations);
    // The highest values are the table's own markers.
    const uint64_t hash =
        llvm::hash_combine(own, expression.context, expression.memory) >> 1;
    SmallVector<Expression, 1> &bucket = available[hash];
    for (const Expression &earlier : bucket)
      if (earlier.context == expression.context &&
          earlier.memory == expression.memory &&
          Equivalence::isEquivalentTo(earlier.op, op,
                                      Equivalence::IgnoreLocations)) {
        op->replaceAllUsesWith(earlier.op);
        if (isa<UnknownLoc>(earlier.op->getLoc()))
          earlier.op->setLoc(op->getLoc());
        return replaced.push_back(op);
      }
    bucket.push_back(expression);
    added.push_back(hash);
  }

  void forgetFrom(size_t count) {
    while (added.size() > count)
      available[added.pop_back_val()].pop_back();
  }

  DominanceInfo dominance;
  /// The ops that dominate the one at hand, by hash.
  Table available;
  SmallVector<uint64_t> added;
  uint64_t stretches = 0;
};

} // namespace

bool memproof::mergeSubexpressions(Operation *function) {
  Merger merger;
  merger.visitRegions(function);
  // An op comes after those inside it.
  for (Operation *op : merger.replaced)
    op->erase();
  bool hasChanged = !merger.replaced.empty();
  function->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *op) {
    if (op == function || !isUnneeded(op))
      return;
    op->erase();
    hasChanged = true;
  });
  return hasChanged;
}
