#include "fuzz/generator/mutation/Pinned.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace memproof::fuzz;

static bool isCounter(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  auto loop = dyn_cast_if_present<LoopLikeOpInterface>(
      argument ? argument.getOwner()->getParentOp() : nullptr);
  const auto counters = loop ? loop.getLoopInductionVars() : std::nullopt;
  return counters && llvm::is_contained(*counters, value);
}

void Pinned::pin(Operation *op) {
  if (ops.insert(op).second)
    pending.push_back(op);
}

void Pinned::pinSources(ValueRange values) {
  for (Value value : values) {
    if (Operation *source = value.getDefiningOp())
      pin(source);
    // Mutations only narrow the range of a counter.
    else if (Operation *owner = value.getParentBlock()->getParentOp();
             !isCounter(value) && !isa<FunctionOpInterface>(owner))
      pin(owner);
  }
}

void Pinned::pinAmountsOf(Operation *op) {
  const StringRef name = op->getName().getStringRef();
  if (name == "scf.while" || isa<BranchOpInterface>(op))
    return pin(op);
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop && !isa<CallOpInterface>(op) && !name.starts_with("gpu.launch") &&
      !hasEffect<MemoryEffects::Allocate>(op))
    return;
  for (const Value operand : op->getOperands())
    if (operand.getType().isIntOrIndex()) {
      pinSources(operand);
      if (!loop)
        ops.insert(op);
    }
}

Pinned::Pinned(ModuleOp module) {
  module.walk([&](Operation *op) { pinAmountsOf(op); });
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    pinSources(op->getOperands());
    for (Region &region : op->getRegions())
      for (Block &block : region)
        if (block.mightHaveTerminator())
          pin(&block.back());
    if (op->getNumRegions() > 0 && !isa<RegionBranchOpInterface>(op))
      continue;
    const bool readsMemory =
        isa<CallOpInterface>(op) || hasEffect<MemoryEffects::Read>(op);
    if (readsMemory && !std::exchange(isMemoryPinned, true))
      module.walk([&](Operation *other) {
        if (!isMemoryEffectFree(other) &&
            !hasSingleEffect<MemoryEffects::Read>(other))
          pin(other);
      });
  }
}
