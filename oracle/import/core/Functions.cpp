#include "oracle/import/core/Functions.h"

#include "ir/contract/Contract.h"
#include "ir/tile/TileOps.h"
#include "oracle/import/core/Screening.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;

namespace {

struct Calls {
  /// The functions being imported, innermost last.
  llvm::SmallVector<mlir::Operation *> stack;
  bool isInTokenForm = false;
  size_t clones = 0;
};

} // namespace

void oracle::requireProgramOrder(Importer &importer, mlir::Operation *op) {
  if (importer.state<Calls>().isInTokenForm)
    importer.unsupported(op,
                         "'" + op->getName().getStringRef() +
                             "' in a function whose tile accesses take tokens");
}

void oracle::noteClone(Importer &importer) { ++importer.state<Calls>().clones; }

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
      importer.kernel.signature.parameters,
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
                     b.emitValue(Opcode::IsMisaligned, 1, item.view->object,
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
      const Regs names = b.distinguish({first->object, second->object});
      first->object = names[0];
      second->object = names[1];
    }
}

Items oracle::inlineBody(Importer &importer, FunctionOpInterface callee,
                         Items arguments) {
  Builder &b = importer.b;
  auto &calls = importer.state<Calls>();
  const mlir::TypeRange types = callee.getResultTypes();
  if (llvm::is_contained(calls.stack, callee))
    importer.unsupported(callee, "recursion");
  const OpRule *rule = Registry::get().find(callee);
  if (!rule)
    importer.unsupported(callee,
                         "the op '" + callee->getName().getStringRef() + "'");
  if (!rule || importer.hasFailed() || !screenDefinitions(importer, callee))
    return importer.fresh(types);
  if (!calls.stack.empty())
    holdToContract(importer, callee, arguments);

  const bool takesTokens = tile::isInTokenForm(callee);
  const bool isFenced = calls.isInTokenForm || takesTokens;
  const llvm::SaveAndRestore form(calls.isInTokenForm, takesTokens);
  calls.stack.push_back(callee);
  if (rule->prologue)
    rule->prologue(importer, callee);
  const size_t clones = calls.clones,
               firstLocation = importer.kernel.locations.size();
  if (isFenced)
    b.emit(Opcode::Fence);
  const Items results =
      importer.importRegion(callee.getFunctionBody(), arguments, types);
  if (isFenced)
    b.emit(Opcode::Fence);
  // To its caller, a clone that a function returns is a buffer of its own.
  if (calls.clones != clones)
    b.emit(Opcode::Unshare, {}, firstLocation);
  calls.stack.pop_back();
  return results;
}
