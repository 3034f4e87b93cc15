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

/// Whether the other module passes the same things to its function of that
/// name.
static bool isCalledAlike(FunctionOpInterface callee, mlir::ModuleOp other) {
  bool isAlike = true;
  auto agree = [](mlir::Type a, mlir::Type b) {
    auto x = mlir::dyn_cast<mlir::MemRefType>(a);
    auto y = mlir::dyn_cast<mlir::MemRefType>(b);
    if (x && y && x.getLayout() != y.getLayout())
      return mlir::succeeded(mlir::verifyCompatibleShape(x, y));
    return true;
  };
  auto agreeInKind = [](mlir::Type a, mlir::Type b) {
    return mlir::isa<mlir::TensorType>(a) == mlir::isa<mlir::TensorType>(b);
  };
  if (other)
    other.walk([&](FunctionOpInterface twin) {
      if (twin.isExternal() && twin.getName() == callee.getName())
        isAlike &= std::ranges::equal(callee.getArgumentTypes(),
                                      twin.getArgumentTypes(), agree) &&
                   std::ranges::equal(callee.getResultTypes(),
                                      twin.getResultTypes(), agreeInKind);
    });
  return isAlike;
}

static void importExternalCall(Importer &importer, mlir::func::CallOp op,
                               FunctionOpInterface callee) {
  if (importer.parallelDepth != 0)
    return importer.unsupported(op, "an external call in a parallel region");
  if (llvm::any_of(op.getResultTypes(), llvm::IsaPred<mlir::BaseMemRefType>))
    return importer.unsupported(op, "an external call that returns a memref");
  for (const mlir::Type type : op.getResultTypes())
    if (mlir::isa<mlir::TensorType>(type) &&
        convertType(type).value_or(ValueType{}).kind != ValueType::Kind::Tile)
      return importer.unsupported(
          op, llvm::formatv("an external call that returns a {0}", type));
  if (!isCalledAlike(callee, importer.options.counterpart))
    return importer.unsupported(op,
                                "an external function whose signature changes");
  auto isToken = llvm::IsaPred<tile::TokenType>;
  if (llvm::any_of(op.getOperandTypes(), isToken) ||
      llvm::any_of(op.getResultTypes(), isToken))
    return importer.unsupported(op, "a token that crosses an external call");

  ExternalCall call{op.getCallee().str(), {}, {}};
  Items arguments = importer.get(op.getOperands());
  holdToContract(importer, callee, arguments);
  for (auto [argument, value] : llvm::zip(arguments, op.getOperands())) {
    if (argument.isOpaque)
      return importer.unsupported(op, "an external call with an unranked "
                                      "argument of the entry point");
    // What the callee may write is a copy, as it is after bufferization.
    if (argument.view && mlir::isa<mlir::TensorType>(value.getType()))
      argument = importer.copyOf(*argument.view);
    const auto access = callee.getArgAttrOfType<mlir::StringAttr>(
        call.arguments.size(), "bufferization.access");
    call.arguments.push_back(importer.operand(argument, value.getType()));
    call.arguments.back().isReadOnly = access && access == "read";
  }
  Items results;
  for (const mlir::Type type : op.getResultTypes()) {
    const llvm::SaveAndRestore asLanes(importer.keepsTensorsInMemory, false);
    results.push_back(importer.fresh(type));
    call.results.push_back(importer.operand(results.back(), type));
  }
  importer.b.emit(Opcode::Fence);
  importer.b.emitWith(Opcode::Call, importer.program.calls, std::move(call));
  importer.set(op.getResults(), results);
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
