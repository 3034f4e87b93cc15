#include "oracle/import/entry/Linkage.h"

#include "oracle/import/core/Names.h"
#include "oracle/import/upstream/Constants.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;
using mlir::memref::GlobalOp;

static const char *compare(GlobalOp ours, GlobalOp theirs) {
  if (!theirs || theirs.isPrivate() || theirs.isExternal())
    return "dropping or hiding";
  if (ours.getType() != theirs.getType() ||
      ours.getConstant() < theirs.getConstant())
    return "changing the type of";
  if (ours.getAlignment() > theirs.getAlignment())
    return "lowering the alignment of";
  if (ours.isUninitialized())
    return nullptr;
  // What a printer has elided cannot be compared.
  const auto x = initialCellsOf(ours), y = initialCellsOf(theirs);
  return theirs.isUninitialized() || (x && y && x != y)
             ? "changing the initial value of"
             : nullptr;
}

/// How its narrow integers are widened. Passes add and drop memrefs, so this
/// goes by the order of the integers alone.
static std::string extensionsOf(FunctionOpInterface function) {
  std::string all;
  auto add = [&](mlir::Type type, mlir::DictionaryAttr attributes) {
    if (!type.isInteger())
      return;
    for (const char *name : {"llvm.signext", "llvm.zeroext"})
      all += attributes && attributes.contains(name) ? 'y' : 'n';
  };
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes()))
    add(type, function.getArgAttrDict(index));
  for (auto [index, type] : llvm::enumerate(function.getResultTypes()))
    add(type, function.getResultAttrDict(index));
  return llvm::StringRef(all).rtrim('n').str();
}

static const char *compare(FunctionOpInterface ours,
                           FunctionOpInterface theirs) {
  if (!theirs)
    return nullptr;
  // A definition gains a wrapper by it, but a declaration another symbol.
  constexpr llvm::StringLiteral kWrapper = "llvm.emit_c_interface";
  const bool had = ours->hasAttr(kWrapper), has = theirs->hasAttr(kWrapper);
  return (had != has && (had || ours.isExternal())) ||
                 extensionsOf(ours) != extensionsOf(theirs)
             ? "changing the calling convention of"
             : nullptr;
}

std::optional<Unsupported> oracle::findLinkageChange(mlir::ModuleOp before,
                                                     mlir::ModuleOp after) {
  const mlir::SymbolTable theirs(after);
  for (auto symbol : before.getOps<mlir::SymbolOpInterface>()) {
    mlir::Operation *op = symbol;
    const char *change = nullptr, *kind = "function";
    if (auto global = mlir::dyn_cast<GlobalOp>(op);
        global && !global.isPrivate() && !global.isExternal()) {
      change = compare(global, theirs.lookup<GlobalOp>(symbol.getName()));
      kind = "public global";
    } else if (auto function = mlir::dyn_cast<FunctionOpInterface>(op);
               function && (symbol.isPublic() || function.isExternal())) {
      change = compare(function,
                       theirs.lookup<FunctionOpInterface>(symbol.getName()));
    }
    if (change)
      return Unsupported{
          locationOf(op),
          llvm::formatv("{0} the {1} @{2}", change, kind, symbol.getName())};
  }
  return std::nullopt;
}
