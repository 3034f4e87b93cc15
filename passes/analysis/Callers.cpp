#include "passes/analysis/Callers.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;
using namespace memproof;

Operation *memproof::outermostAround(Operation *op) {
  while (op->getParentOp())
    op = op->getParentOp();
  return op;
}

Callers::Uses::Uses(Operation *top) {
  SymbolTableCollection tables;
  top->walk([&](Operation *op) {
    if (op == top)
      return;
    hasUnknownScope |= op->getNumRegions() == 1 && !op->getDialect();
    op->getAttrDictionary().walk<WalkOrder::PreOrder>([&](SymbolRefAttr name) {
      Operation *symbol =
          tables.lookupNearestSymbolFrom(op->getParentOp(), name);
      if (!symbol)
        unresolved.insert(name.getLeafReference());
      else if (isa<CallOpInterface, gpu::LaunchFuncOp>(op))
        sites[symbol].push_back(op);
      else
        escaping.insert(symbol);
      // The parts of a nested name are no references of their own.
      return WalkResult::skip();
    });
  });
}

std::optional<ArrayRef<Operation *>>
Callers::sitesOf(Operation *function) const {
  if (!uses)
    uses.emplace(top);
  if (uses->hasUnknownScope || uses->escaping.contains(function) ||
      uses->unresolved.contains(
          function->getAttr(SymbolTable::getSymbolAttrName())))
    return std::nullopt;
  auto found = uses->sites.find(function);
  return found == uses->sites.end() ? ArrayRef<Operation *>()
                                    : ArrayRef(found->second);
}
