// Calls: inlined if the callee has a body, and observed if it has none.
#include "ir/contract/Contract.h"
#include "ir/tile/TileOps.h"
#include "oracle/import/Importer.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;

/// A callee's contract binds its caller: accesses through two arguments that it
/// keeps apart must not meet.
static void holdToContract(Importer &importer, FunctionOpInterface callee,
                           Items &passed) {
  Builder &b = importer.b;
  // A kernel's attributions follow its arguments, and have no contract.
  const llvm::MutableArrayRef<Item> arguments =
      llvm::MutableArrayRef(passed).take_front(
          callee.getArgumentTypes().size());
  const bool hasGlobals =
      llvm::any_of(importer.program.signature.parameters,
                   [](const Parameter &p) { return p.isGlobal; });
  for (auto [index, item] : llvm::enumerate(arguments)) {
    if (!item.view)
      continue;
    if (hasGlobals && !callee.isExternal() &&
        ArgumentContract::of(callee, index).noAlias)
      importer.unsupported(callee, "a call to a function with llvm.noalias, in "
                                   "a module that uses mutable globals");
    if (const unsigned alignment =
            alignmentOf(callee.getArgAttr(index, kAlignAttr));
        alignment > 1)
      item.view->object =
          b.poisonIf(item.view->object,
                     b.emitValue(Opcode::IsMisaligned, item.view->object,
                                 item.view->base, alignment));
  }
  for (size_t i = 0; i < arguments.size(); ++i)
    for (size_t j = 0; j < i; ++j) {
      auto &first = arguments[i].view, &second = arguments[j].view;
      if (!first || !second)
        continue;
      ArgumentContract ours = ArgumentContract::of(callee, i);
      const ArgumentContract theirs = ArgumentContract::of(callee, j);
      ours.memorySpace = theirs.memorySpace;
      if (ours.mayOverlap(theirs))
        continue;
      if (llvm::any_of(callee.getResultTypes(),
                       llvm::IsaPred<mlir::MemRefType>))
        return importer.unsupported(
            callee, "a call to a function that has an aliasing contract and "
                    "returns a memref");
      const Regs regs{first->object, second->object, importer.b.newReg(),
                      importer.b.newReg()};
      importer.b.emitWith(Opcode::Distinguish, importer.program.operandLists,
                          regs);
      first->object = regs[2];
      second->object = regs[3];
    }
}

Items Importer::inlineBody(FunctionOpInterface callee, Items arguments) {
  const mlir::TypeRange types = callee.getResultTypes();
  if (llvm::is_contained(callStack, callee))
    unsupported(callee, "recursion");
  if (!mlir::isa<mlir::func::FuncOp, mlir::gpu::GPUFuncOp>(*callee))
    unsupported(callee, "the op '" + callee->getName().getStringRef() + "'");
  if (failure || !checkTypes(callee))
    return fresh(types);
  if (!callStack.empty())
    holdToContract(*this, callee, arguments);

  const bool takesTokens = tile::isInTokenForm(callee);
  const bool isFenced = isInTokenForm || takesTokens;
  const llvm::SaveAndRestore form(isInTokenForm, takesTokens);
  callStack.push_back(callee);
  if (isFenced)
    b.emit(Opcode::Fence);
  const Items results =
      importRegion(callee.getFunctionBody(), arguments, types);
  if (isFenced)
    b.emit(Opcode::Fence);
  callStack.pop_back();
  return results;
}

static void importExternalCall(Importer &importer, mlir::func::CallOp op,
                               FunctionOpInterface callee) {
  if (importer.parallelDepth != 0)
    return importer.unsupported(op, "an external call in a parallel region");
  if (llvm::any_of(op.getResultTypes(), llvm::IsaPred<mlir::MemRefType>))
    return importer.unsupported(op, "an external call that returns a memref");
  auto isToken = llvm::IsaPred<tile::TokenType>;
  if (llvm::any_of(op.getOperandTypes(), isToken) ||
      llvm::any_of(op.getResultTypes(), isToken))
    return importer.unsupported(op, "a token that crosses an external call");

  ExternalCall call{op.getCallee().str(), {}, {}};
  Items arguments = importer.get(op.getOperands());
  holdToContract(importer, callee, arguments);
  for (auto [argument, type] : llvm::zip(arguments, op.getOperandTypes()))
    call.arguments.push_back(importer.operand(argument, type));
  for (const mlir::Value result : op.getResults()) {
    importer.set(result, importer.fresh(result.getType()));
    call.results.push_back(
        importer.operand(importer.get(result), result.getType()));
  }
  importer.b.emit(Opcode::Fence);
  importer.b.emitWith(Opcode::Call, importer.program.calls, std::move(call));
}

void oracle::addFunctionOps(OpTable &table) {
  table.add<mlir::func::CallOp>([](Importer &importer, mlir::func::CallOp op) {
    auto callee = importer.symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
        op, op.getCalleeAttr());
    if (callee.isExternal())
      return importExternalCall(importer, op, callee);
    importer.set(op.getResults(),
                 importer.inlineBody(callee, importer.get(op.getOperands())));
  });
  table.addTerminators<mlir::func::ReturnOp>();
}
