#include "oracle/import/Outline.h"

#include "ir/contract/Contract.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;

/// The name within its modules, such as "kernels::k".
static std::string qualifiedName(FunctionOpInterface function) {
  std::string name = function.getName().str();
  for (mlir::Operation *op = function->getParentOp(); op->getParentOp();
       op = op->getParentOp())
    if (auto symbol = op->getAttrOfType<mlir::StringAttr>(
            mlir::SymbolTable::getSymbolAttrName()))
      name.insert(0, symbol.str() + "::");
  return name;
}

NamedEntries oracle::nameEntries(mlir::ModuleOp module) {
  NamedEntries named;
  if (!module)
    return named;
  const auto functions = entryPoints(module);
  llvm::StringMap<unsigned> uses;
  for (FunctionOpInterface function : functions)
    ++uses[function.getName()];
  for (FunctionOpInterface function : functions) {
    std::string name = uses[function.getName()] > 1 ? qualifiedName(function)
                                                    : function.getName().str();
    // Modules need have no names.
    while (!named.insert({name, function}).second)
      name += "'";
  }
  return named;
}

const SymbolGraph &Outline::graph() const {
  return symbols ? *symbols : symbols.emplace(module);
}

std::optional<Symbols> oracle::symbolsFor(const Outline &source,
                                          const Outline &target,
                                          const std::string &name,
                                          FunctionOpInterface helper) {
  if (source.entries.size() <= 1 && target.entries.size() <= 1)
    return std::nullopt;
  // What only one side uses is taken from both, or two globals that have
  // changed places would look like one that was renamed.
  Symbols symbols;
  symbols.insert(source.entries.lookup(name).getNameAttr());
  if (helper)
    symbols.insert(helper.getNameAttr());
  for (size_t known = 0; known != symbols.size();) {
    source.graph().addNeeded(symbols);
    known = symbols.size();
    target.graph().addNeeded(symbols);
  }
  return symbols;
}

Slice::Slice(const Outline &whole, const std::optional<Symbols> &symbols)
    : ModuleRef(whole) {
  if (!symbols)
    return;
  copy = whole.graph().slice(*symbols);
  module = *copy;
}
