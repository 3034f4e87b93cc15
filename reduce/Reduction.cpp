#include "reduce/Reduction.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

ArrayRef<Reduction> fuzz::reductions() {
  static constexpr std::array kAll{
      Reduction{"erase-symbols", eraseSymbols, /*isChunked=*/true},
      Reduction{"erase-statements", eraseStatements, /*isChunked=*/true},
      Reduction{"erase-ops", eraseOps, /*isChunked=*/true},
      Reduction{"return-earlier", returnEarlier},
      Reduction{"drop-results", dropResults},
      Reduction{"sink-into-loops", sinkIntoLoops},
      Reduction{"inline-regions", inlineRegions},
      Reduction{"inline-calls", inlineCalls},
      Reduction{"straighten-branches", straightenBranches},
      Reduction{"forward-operands", forwardOperands},
      Reduction{"replace-by-constants", replaceByConstants},
      Reduction{"flatten-views", flattenViews},
      Reduction{"drop-operands", dropOperands},
      Reduction{"reuse-values", reuseValues},
      Reduction{"replace-by-arguments", replaceByArguments},
      Reduction{"erase-only-users", eraseOps, /*isChunked=*/false,
                /*sweeps=*/false},
      Reduction{"drop-only-results", dropResults, /*isChunked=*/false,
                /*sweeps=*/false},
      Reduction{"drop-arguments", dropArguments, /*isChunked=*/true},
      Reduction{"merge-arguments", mergeArguments},
      Reduction{"fix-arguments", fixArguments},
      Reduction{"drop-attributes", dropAttributes},
      Reduction{"shrink-extents", shrinkExtents},
      Reduction{"shrink-operands", shrinkOperands},
      Reduction{"shrink-attributes", shrinkAttributes},
      Reduction{"shrink-buffers", shrinkBuffers},
  };
  return kAll;
}

ArrayRef<Reduction> fuzz::contractReductions() {
  static constexpr std::array kAll{Reduction{"forbid-overlap", forbidOverlap}};
  return kAll;
}

std::vector<std::pair<Operation *, Edit>>
Reduction::findEdits(ModuleOp module) const {
  std::vector<std::pair<Operation *, Edit>> found;
  SmallVector<Operation *> queue{module};
  for (size_t next = 0; next < queue.size(); ++next) {
    Operation *op = queue[next];
    SmallVector<Edit> edits;
    propose(op, edits);
    for (Edit &edit : edits)
      found.emplace_back(op, std::move(edit));
    for (Region &region : llvm::reverse(op->getRegions()))
      for (Block &block : llvm::reverse(region))
        for (Operation &inner : llvm::reverse(block))
          queue.push_back(&inner);
  }
  return found;
}

LogicalResult Reduction::apply(ModuleOp module, size_t first,
                               size_t length) const {
  const auto edits = findEdits(module);
  Editor editor(module);
  for (const auto &[op, edit] :
       ArrayRef(edits).drop_front(first).take_front(length))
    if (!editor.isErased(op))
      edit(editor);
  return editor.finish(sweeps);
}
