#include "passes/support/Functions.h"

#include "passes/analysis/Effects.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace memproof;

static bool isUsedBeforeDefinition(Operation *op) {
  return mayBeGraphRegion(*op->getParentRegion()) &&
         llvm::any_of(op->getUsers(), [&](Operation *user) {
           Operation *sibling = op->getBlock()->findAncestorOpInBlock(*user);
           return sibling && !op->isBeforeInBlock(sibling);
         });
}

void memproof::forEachFunction(Operation *root,
                               function_ref<void(FunctionOpInterface)> visit,
                               Remarks remarks) {
  // All are tidied first, since a visit may look at the calls in the others.
  root->walk<WalkOrder::PreOrder>([](FunctionOpInterface function) {
    IRRewriter rewriter(function.getContext());
    std::ignore = eraseUnreachableBlocks(rewriter, function->getRegions());
    // That has covered the functions inside it.
    return WalkResult::skip();
  });
  root->walk([&](FunctionOpInterface function) {
    if (function.isExternal())
      return;
    if (Operation *early = findOp(function, [&](Operation *op) {
          return op != function && isUsedBeforeDefinition(op);
        }))
      return remarks.leftAlone(function, "function skipped",
                               {early, "is used before it is defined"});
    visit(function);
  });
}
