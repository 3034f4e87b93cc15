#include "oracle/import/triton/Origins.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;

namespace {

/// The values to which each value is passed on.
class Flows {
public:
  explicit Flows(Operation *module) {
    module->walk([&](Operation *op) { add(op); });
  }

  llvm::DenseMap<Value, SmallVector<Value, 2>> next;

private:
  void pass(ValueRange from, ValueRange to) {
    for (auto [source, target] : llvm::zip(from, to))
      next[source].push_back(target);
  }

  void addCall(triton::CallOp call) {
    auto callee = symbols.lookupNearestSymbolFrom<triton::FuncOp>(
        call, call.getCalleeAttr());
    if (!callee || callee.isExternal())
      return;
    pass(call->getOperands(), callee.getArguments());
    for (Block &block : callee)
      if (!block.empty() && block.back().getNumSuccessors() == 0)
        pass(block.back().getOperands(), call->getResults());
  }

  void add(Operation *op) {
    if (auto call = dyn_cast<triton::CallOp>(op)) {
      addCall(call);
    } else if (auto loop = dyn_cast<scf::ForOp>(op)) {
      pass(loop.getInitArgs(), loop.getRegionIterArgs());
      pass(loop.getYieldedValues(), loop.getRegionIterArgs());
      pass(loop.getRegionIterArgs(), loop.getResults());
    } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
      pass(loop.getInits(), loop.getBeforeArguments());
      pass(loop.getYieldOp().getOperands(), loop.getBeforeArguments());
      pass(loop.getConditionOp().getArgs(), loop.getAfterArguments());
      pass(loop.getConditionOp().getArgs(), loop.getResults());
    } else if (auto branch = dyn_cast<BranchOpInterface>(op)) {
      for (auto [index, block] : llvm::enumerate(op->getSuccessors()))
        pass(branch.getSuccessorOperands(index).getForwardedOperands(),
             block->getArguments());
    } else if (isa<scf::YieldOp>(op)) {
      if (!isa<scf::ForOp, scf::WhileOp>(op->getParentOp()))
        pass(op->getOperands(), op->getParentOp()->getResults());
    } else {
      for (const Value operand : op->getOperands()) {
        llvm::append_range(next[operand], op->getResults());
        for (Region &region : op->getRegions())
          llvm::append_range(next[operand], region.getArguments());
      }
    }
  }

  SymbolTableCollection symbols;
};

} // namespace

void oracle::tt::followPointers(triton::FuncOp kernel,
                                llvm::DenseMap<Value, Allocations> &origins) {
  const Flows flows(kernel->getParentOp());
  SmallVector<Value> work(llvm::make_first_range(origins));
  while (!work.empty()) {
    const Value value = work.pop_back_val();
    const Allocations own = origins.at(value);
    for (const Value next : flows.next.lookup(value))
      if ((triton::pointeeOf(next.getType()) ||
           triton::blockOf(next.getType())) &&
          origins[next].set_union(own))
        work.push_back(next);
  }
}
