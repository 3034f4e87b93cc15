// Calls of functions that have a body, which are inlined.
#include "ir/contract/Contract.h"
#include "ir/tile/TileOps.h"
#include "oracle/import/Importer.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;

void oracle::holdToContract(Importer &importer, FunctionOpInterface callee,
                            Items &passed) {
  Builder &b = importer.b;
  // A kernel's attributions follow its arguments, and have no contract.
  const llvm::MutableArrayRef<Item> arguments =
      llvm::MutableArrayRef(passed).take_front(
          callee.getArgumentTypes().size());
  auto isMemRef = [&](size_t index) {
    return mlir::isa<mlir::BaseMemRefType>(callee.getArgumentTypes()[index]);
  };
  const bool hasGlobals = llvm::any_of(
      importer.program.signature.parameters,
      [](const Parameter &p) { return p.isGlobal && !p.isElided; });
  for (auto [index, item] : llvm::enumerate(arguments)) {
    if (!item.view || !isMemRef(index))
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
      if (!first || !second || !isMemRef(i) || !isMemRef(j))
        continue;
      ArgumentContract ours = ArgumentContract::of(callee, i);
      const ArgumentContract theirs = ArgumentContract::of(callee, j);
      ours.memorySpace = theirs.memorySpace;
      if (ours.mayOverlap(theirs))
        continue;
      if (llvm::any_of(callee.getResultTypes(),
                       llvm::IsaPred<mlir::BaseMemRefType>))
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
  if (failure || !isUnderstood(callee))
    return fresh(types);
  if (!callStack.empty())
    holdToContract(*this, callee, arguments);

  const bool takesTokens = tile::isInTokenForm(callee);
  const bool isFenced = isInTokenForm || takesTokens;
  const llvm::SaveAndRestore form(isInTokenForm, takesTokens);
  callStack.push_back(callee);
  requireKnownSizes(callee);
  const size_t firstCopy = program.copies.size(),
               firstLocation = program.locations.size();
  if (isFenced)
    b.emit(Opcode::Fence);
  const Items results =
      importRegion(callee.getFunctionBody(), arguments, types);
  if (isFenced)
    b.emit(Opcode::Fence);
  // To its caller, a clone that a function returns is a buffer of its own.
  if (llvm::any_of(
          llvm::drop_begin(program.copies, firstCopy),
          [](const Copy &copy) { return copy.role >= Copy::Role::Clones; }))
    b.emit(Opcode::Unshare, {}, {}, {}, firstLocation);
  callStack.pop_back();
  return results;
}

void oracle::addFunctionOps(OpTable &table) {
  table.add<mlir::func::CallOp>([](Importer &importer, mlir::func::CallOp op) {
    auto callee = importer.symbols.lookupNearestSymbolFrom<FunctionOpInterface>(
        op, op.getCalleeAttr());
    if (callee.isExternal())
      return importExternalCall(importer, op, callee);
    importer.set(
        op.getResults(),
        importer.inlineBody(callee, importer.take(op.getOperands(), op)));
  });
  table.addTerminators<mlir::func::ReturnOp>();
}
