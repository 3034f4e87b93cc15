#include "passes/support/Results.h"

#include "mlir/IR/Builders.h"

using namespace mlir;

/// The first results of the new op take the place of `kept`.
static Operation *rebuild(Operation *op, ValueRange kept, TypeRange added) {
  SmallVector<Type> types(kept.getTypes());
  llvm::append_range(types, added);
  Operation *rebuilt = OpBuilder(op).insert(
      Operation::create(op->getLoc(), op->getName(), types, op->getOperands(),
                        op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                        op->getSuccessors(), op->getNumRegions()));
  for (auto [from, to] : llvm::zip(op->getRegions(), rebuilt->getRegions()))
    to.takeBody(from);
  for (auto [from, to] : llvm::zip(kept, rebuilt->getResults()))
    from.replaceAllUsesWith(to);
  op->erase();
  return rebuilt;
}

Operation *memproof::appendResults(Operation *op, TypeRange types) {
  return rebuild(op, op->getResults(), types);
}

Operation *memproof::dropResults(Operation *op,
                                 function_ref<bool(Value)> isDropped) {
  SmallVector<Value> kept;
  for (const Value result : op->getResults())
    if (!isDropped(result))
      kept.push_back(result);
  return kept.size() == op->getNumResults() ? op : rebuild(op, kept, {});
}
