// Reductions of a kernel's skeleton: functions, statements, loops and branches.
#include "reduce/Reduction.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace memproof;
using namespace memproof::fuzz;

void fuzz::eraseSymbols(Operation *op, Edits &edits) {
  if (!isa<SymbolOpInterface>(op) || !op->getParentOp())
    return;
  if (SymbolTable::symbolKnownUseEmpty(op, op->getParentOp()))
    edits.push_back([=](Editor &editor) { editor.eraseOp(op); });
}

void fuzz::eraseOps(Operation *op, Edits &edits) {
  if (!op->getParentOp() || isa<SymbolOpInterface>(op) || isTerminator(op))
    return;
  // What only computes a value goes with its last user.
  if (op->use_empty() || !wouldOpBeTriviallyDead(op) ||
      hasEffect<MemoryEffects::Allocate>(op))
    edits.push_back([=](Editor &editor) { editor.remove(op); });
}

void fuzz::eraseStatements(Operation *op, Edits &edits) {
  if (isa_and_present<FunctionOpInterface>(op->getParentOp()))
    eraseOps(op, edits);
}

/// Ends a function with the first tensor or vector that is wrong. What follows
/// only carries that along, but no operand has the type to take its place.
void fuzz::returnEarlier(Operation *op, Edits &edits) {
  auto function = dyn_cast<func::FuncOp>(op);
  if (!function || !function.isPublic() || !function.getBody().hasOneBlock())
    return;
  for (Operation &last : function.front())
    for (const Value value : last.getResults())
      if (!isConstant(&last) && isa<TensorType, VectorType>(value.getType()))
        edits.push_back([&last, value](Editor &editor) {
          Operation *exit = last.getBlock()->getTerminator();
          exit->setOperands(value);
          while (exit->getPrevNode() != &last)
            editor.eraseOp(exit->getPrevNode());
        });
}

/// What an argument of a region is the first time that it runs.
static Value firstValueOf(BlockArgument argument, Editor &editor) {
  Operation *op = argument.getOwner()->getParentOp();
  const Type type = argument.getType();
  if (auto launch = dyn_cast<gpu::LaunchOp>(op)) {
    constexpr unsigned kIds = 6;
    if (auto buffer = dyn_cast<MemRefType>(type)) {
      editor.setInsertionPoint(op);
      return memref::AllocaOp::create(editor, op->getLoc(), buffer);
    }
    return editor.constant(op, type, argument.getArgNumber() < kIds ? 0 : 1);
  }
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op)) {
    for (auto [carried, init] :
         llvm::zip(loop.getRegionIterArgs(), loop.getInits()))
      if (carried == argument)
        return init;
    const auto counters = loop.getLoopInductionVars();
    const auto starts = loop.getLoopLowerBounds();
    if (counters && starts)
      for (auto [counter, start] : llvm::zip(*counters, *starts))
        if (counter == argument)
          return isa<Value>(start)
                     ? cast<Value>(start)
                     : editor.constant(op, type, *getConstantIntValue(start));
  }
  return editor.standIn(op, type);
}

/// Replaces the op around `body` by one run of it.
static void inlineBody(Block &body, Editor &editor) {
  Operation *op = body.getParentOp();
  for (const BlockArgument argument : body.getArguments())
    if (!argument.use_empty())
      editor.substitute(argument, firstValueOf(argument, editor));
  Operation *last = body.getTerminator();
  for (auto [result, yielded] :
       llvm::zip(op->getResults(),
                 last->getOperands().drop_front(isa<scf::ConditionOp>(last))))
    if (result.getType() == yielded.getType())
      editor.substitute(result, yielded);
  if (llvm::any_of(body.getArguments(),
                   [](Value argument) { return !argument.use_empty(); }))
    return;
  editor.eraseOp(last);
  op->getBlock()->getOperations().splice(op->getIterator(),
                                         body.getOperations());
  editor.remove(op);
}

void fuzz::inlineRegions(Operation *op, Edits &edits) {
  if (op->hasTrait<OpTrait::IsIsolatedFromAbove>() || isTerminator(op))
    return;
  for (Region &region : op->getRegions())
    if (region.hasOneBlock() && region.front().mightHaveTerminator())
      edits.push_back(
          [&region](Editor &editor) { inlineBody(region.front(), editor); });
  if (isa<scf::IfOp, affine::AffineIfOp>(op) && op->getNumResults() == 0 &&
      !op->getRegion(1).empty())
    edits.push_back(
        [=](Editor &editor) { editor.eraseBlock(&op->getRegion(1).front()); });
}

void fuzz::inlineCalls(Operation *op, Edits &edits) {
  auto call = dyn_cast<func::CallOp>(op);
  if (!call)
    return;
  auto callee = SymbolTable::lookupNearestSymbolFrom<func::FuncOp>(
      op, call.getCalleeAttr());
  if (!callee || !callee.getBody().hasOneBlock() || callee->isAncestor(op))
    return;
  edits.push_back([=](Editor &editor) mutable {
    Block &body = callee.front();
    IRMapping values;
    values.map(body.getArguments(), op->getOperands());
    editor.setInsertionPoint(op);
    for (Operation &inner : body.without_terminator())
      editor.clone(inner, values);
    editor.replaceOp(
        op,
        llvm::map_to_vector(body.getTerminator()->getOperands(),
                            [&](Value value) { return values.lookup(value); }));
    if (SymbolTable::symbolKnownUseEmpty(callee, callee->getParentOp()))
      editor.eraseOp(callee);
  });
}

void fuzz::straightenBranches(Operation *op, Edits &edits) {
  auto branch = dyn_cast<BranchOpInterface>(op);
  if (!branch)
    return;
  for (unsigned way = 0; way < op->getNumSuccessors(); ++way)
    edits.push_back([=](Editor &editor) mutable {
      Block *block = op->getBlock(), *next = op->getSuccessor(way);
      const SmallVector<Value> values(
          branch.getSuccessorOperands(way).getForwardedOperands());
      if (!op->getContext()->getLoadedDialect("cf") ||
          values.size() != next->getNumArguments())
        return editor.fail();
      OperationState state(op->getLoc(), "cf.br", values, {}, {}, next);
      editor.setInsertionPoint(op);
      Operation *jump = editor.create(state);
      editor.eraseOp(op);
      (void)eraseUnreachableBlocks(editor, *block->getParent());
      if (editor.isErased(jump) || next == block ||
          next->getSinglePredecessor() != block)
        return;
      editor.eraseOp(jump);
      editor.mergeBlocks(next, block, values);
    });
}

/// A loop then goes on with the value that it started from.
static void dropResult(Operation *op, unsigned index, Editor &editor) {
  Value result = op->getResult(index);
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op)) {
    // In each of these loops, the initial values are the last operands.
    const unsigned init = op->getNumOperands() - op->getNumResults() + index;
    editor.substitute(result, op->getOperand(init));
    if (!isa<scf::ParallelOp>(op)) {
      const BlockArgument carried = loop.getRegionIterArgs()[index];
      editor.substitute(carried, op->getOperand(init));
      carried.getOwner()->eraseArgument(carried.getArgNumber());
    }
    Editor::eraseOperands(op, init);
  } else if (!result.use_empty()) {
    editor.substitute(result, editor.standIn(op, result.getType()));
  }
  if (!result.use_empty())
    return;
  for (Region &region : op->getRegions()) {
    Operation *last = region.front().getTerminator();
    last->eraseOperand(index);
    if (isa<scf::ReduceOp>(last))
      editor.rebuild(last, std::nullopt, index);
  }
  editor.rebuild(op, index);
}

/// What an scf.while carries forward is apart from what it carries back.
static void dropCarriedValues(scf::WhileOp loop, Edits &edits) {
  auto dropArgument = [](BlockArgument argument, Value other, Editor &editor) {
    editor.substitute(argument, other);
    argument.getOwner()->eraseArgument(argument.getArgNumber());
  };
  for (unsigned index = 0; index < loop.getNumResults(); ++index)
    edits.push_back([=](Editor &editor) mutable {
      const Value result = loop.getResult(index);
      const Value other = editor.standIn(loop, result.getType());
      if (!other)
        return editor.fail();
      editor.substitute(result, other);
      dropArgument(loop.getAfterArguments()[index], other, editor);
      loop.getConditionOp().getArgsMutable().erase(index);
      editor.rebuild(loop, index);
    });
  for (unsigned index = 0; index < loop.getNumOperands(); ++index)
    edits.push_back([=](Editor &editor) mutable {
      dropArgument(loop.getBeforeArguments()[index], loop.getOperand(index),
                   editor);
      loop.getYieldOp()->eraseOperand(index);
      loop->eraseOperand(index);
    });
}

void fuzz::dropResults(Operation *op, Edits &edits) {
  if (auto loop = dyn_cast<scf::WhileOp>(op))
    dropCarriedValues(loop, edits);
  if (isa<scf::ForOp, scf::ParallelOp, scf::IfOp, scf::IndexSwitchOp,
          affine::AffineForOp, affine::AffineIfOp, memref::AllocaScopeOp>(op))
    for (unsigned index = 0; index < op->getNumResults(); ++index)
      edits.push_back([=](Editor &editor) { dropResult(op, index, editor); });

  auto function = dyn_cast<func::FuncOp>(op);
  if (!function || function.isExternal())
    return;
  for (unsigned index = 0; index < function.getNumResults(); ++index)
    edits.push_back([=](Editor &editor) mutable {
      function.walk([&](func::ReturnOp exit) { exit->eraseOperand(index); });
      if (failed(function.eraseResult(index)))
        editor.fail();
    });
}

/// Moves what follows a loop to the end of its body. A value that was carried
/// out only to be stored is then stored at once.
void fuzz::sinkIntoLoops(Operation *op, Edits &edits) {
  if (!isa<scf::ForOp, affine::AffineForOp>(op) || op->getNumResults() != 1 ||
      !isTerminator(&op->getBlock()->back()) ||
      op->getBlock()->back().getNumOperands() != 0)
    return;
  edits.push_back([=](Editor &editor) {
    Operation *yield = op->getRegion(0).front().getTerminator();
    editor.substitute(op->getResult(0), yield->getOperand(0));
    while (!isTerminator(op->getNextNode()))
      op->getNextNode()->moveBefore(yield);
    dropResult(op, 0, editor);
  });
}

void fuzz::dropArguments(Operation *op, Edits &edits) {
  // From the last on, so that one edit does not renumber the next.
  if (auto function = dyn_cast<FunctionOpInterface>(op);
      function && !function.isExternal())
    for (unsigned index = function.getNumArguments(); index-- > 0;)
      if (function.getArgument(index).use_empty())
        edits.push_back(
            [=](Editor &editor) { editor.eraseArgument(function, index); });

  auto launch = dyn_cast<gpu::LaunchOp>(op);
  if (!launch)
    return;
  SmallVector<BlockArgument> buffers(launch.getWorkgroupAttributions());
  llvm::append_range(buffers, launch.getPrivateAttributions());
  for (const BlockArgument buffer : llvm::reverse(buffers))
    if (buffer.use_empty())
      edits.push_back([=](Editor &editor) mutable {
        if (llvm::is_contained(launch.getWorkgroupAttributions(), buffer))
          op->setAttr(gpu::LaunchOp::getNumWorkgroupAttributionsAttrName(),
                      editor.getI64IntegerAttr(
                          launch.getNumWorkgroupAttributions() - 1));
        buffer.getOwner()->eraseArgument(buffer.getArgNumber());
      });
}
