#include "oracle/import/llvm/Exports.h"

#include "oracle/import/core/Names.h"
#include "oracle/import/llvm/Conventions.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;
using mlir::func::FuncOp;
using raising::kInterfacePrefix;
namespace LLVM = mlir::LLVM;

FunctionOpInterface oracle::newInterfaceOf(const Outline &before,
                                           const Outline &after,
                                           const std::string &name) {
  auto is = [](FunctionOpInterface function, auto kind) {
    return function && mlir::isa<decltype(kind)>(*function);
  };
  const std::string own = kInterfacePrefix.str() + name;
  const FunctionOpInterface found = after.entries.lookup(own);
  return is(found, LLVM::LLVMFuncOp()) && !before.entries.contains(own) &&
                 is(before.entries.lookup(name), FuncOp()) &&
                 is(after.entries.lookup(name), LLVM::LLVMFuncOp())
             ? found
             : nullptr;
}

bool oracle::isNewInterface(const Outline &before, const Outline &after,
                            llvm::StringRef name) {
  return name.consume_front(kInterfacePrefix) &&
         newInterfaceOf(before, after, name.str());
}

void oracle::enterByInterface(mlir::ModuleOp raised, const std::string &name) {
  const NamedEntries entries = nameEntries(raised);
  FunctionOpInterface inner = entries.lookup(name),
                      outer = entries.lookup(kInterfacePrefix.str() + name);
  const auto hidden =
      mlir::StringAttr::get(raised.getContext(), "lowered " + name);
  std::ignore = mlir::SymbolTable::replaceAllSymbolUses(inner, hidden, raised);
  inner.setName(hidden);
  inner.setPrivate();
  outer.setName(name);
}

static std::pair<LLVM::Linkage, LLVM::Visibility>
exportOf(FunctionOpInterface function) {
  if (auto lowered = mlir::dyn_cast<LLVM::LLVMFuncOp>(*function))
    return {lowered.getLinkage(), lowered.getVisibility_()};
  const auto said = function->getAttrOfType<LLVM::LinkageAttr>("llvm.linkage");
  return {said ? said.getLinkage() : LLVM::Linkage::External,
          LLVM::Visibility::Default};
}

std::optional<Unsupported> oracle::findExportChange(mlir::ModuleOp before,
                                                    mlir::ModuleOp after) {
  for (mlir::ModuleOp module : {before, after})
    for (mlir::Operation &op : module)
      if (mlir::isa<LLVM::GlobalCtorsOp, LLVM::GlobalDtorsOp>(op))
        return Unsupported{locationOf(&op),
                           "a global constructor or destructor"};
  const mlir::SymbolTable symbols(after);
  for (FunctionOpInterface ours : before.getOps<FunctionOpInterface>()) {
    auto theirs = symbols.lookup<FunctionOpInterface>(ours.getName());
    if (!theirs || !ours.isPublic() || ours.isExternal())
      continue;
    const std::string name = ours.getName().str();
    if (exportOf(ours) != exportOf(theirs))
      return Unsupported{locationOf(ours), "changing the linkage of @" + name};
    if (mlir::isa<FuncOp>(*ours) && mlir::isa<LLVM::LLVMFuncOp>(*theirs) &&
        ours->hasAttr("llvm.emit_c_interface") &&
        !symbols.lookup(kInterfacePrefix.str() + name))
      return Unsupported{locationOf(ours),
                         "leaving out the C interface of @" + name};
  }
  return std::nullopt;
}
