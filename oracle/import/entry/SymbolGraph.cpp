#include "oracle/import/entry/SymbolGraph.h"

#include "oracle/import/models/Models.h"
#include "oracle/import/upstream/Constants.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using memproof::oracle::SymbolGraph;
using memproof::oracle::Symbols;

/// Empty if it has none.
static StringAttr bareName(mlir::Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return name ? name : StringAttr::get(op->getContext());
}

bool SymbolGraph::isModule(mlir::Operation *op) {
  return op->hasTrait<OpTrait::SymbolTable>() && !isa<FunctionOpInterface>(op);
}

static bool isMutableGlobal(mlir::Operation *op) {
  return isa<memref::GlobalOp, LLVM::GlobalOp>(op) && !op->hasAttr("constant");
}

bool SymbolGraph::isPrivateState(mlir::Operation *op) {
  auto lowered = dyn_cast<LLVM::GlobalOp>(op);
  return isMutableGlobal(op) &&
         (lowered ? lowered.getLinkage() != LLVM::Linkage::External
                  : !cast<memref::GlobalOp>(op).isPublic());
}

/// Visits `root` and the members and modules in it.
static void visitSymbols(mlir::Operation *root,
                         function_ref<void(mlir::Operation *)> visit) {
  root->walk<WalkOrder::PreOrder>([&](mlir::Operation *op) {
    visit(op);
    return SymbolGraph::isModule(op) ? WalkResult::advance()
                                     : WalkResult::skip();
  });
}

Symbols SymbolGraph::membersOf(mlir::Operation *op) {
  Symbols names;
  visitSymbols(op, [&](mlir::Operation *inner) {
    if (!isModule(inner))
      names.insert(bareName(inner));
  });
  return names;
}

static bool mayEscape(memref::GetGlobalOp global) {
  return !llvm::all_of(
             global->getUsers(),
             llvm::IsaPred<memref::LoadOp, memref::StoreOp,
                           affine::AffineLoadOp, affine::AffineStoreOp>) ||
         llvm::any_of(global->getUses(), [](OpOperand &use) {
           // A store has the value first, and then the memref.
           return use.getOwner()->getNumResults() == 0 &&
                  use.getOperandNumber() == 0;
         });
}

SymbolGraph::SymbolGraph(ModuleOp module) : module(module) { add(module); }

void SymbolGraph::add(mlir::Operation *root) {
  visitSymbols(root, [&](mlir::Operation *member) {
    const StringAttr name = bareName(member);
    ops[name].push_back(member);
    if (isModule(member))
      return;
    isEntangled |= name.empty() || member->getNumResults() != 0;
    // Nothing follows where the address of a lowered one goes.
    if (auto global = dyn_cast<memref::GlobalOp>(member);
        isMutableGlobal(member) &&
        (!global || global.isPublic() || global.isExternal()))
      exposed.insert(name);
    member->walk([&](mlir::Operation *op) {
      // A function within another kind of member does not go by its own name.
      isEntangled |= modelMayUseSymbols(op->getName().getStringRef()) ||
                     (op != member && isa<FunctionOpInterface>(op));
      if (auto use = dyn_cast<memref::GetGlobalOp>(op); use && mayEscape(use))
        exposed.insert(use.getNameAttr().getAttr());
      op->getAttrDictionary().walk([&](SymbolRefAttr used) {
        uses[name].insert(used.getLeafReference());
        users[used.getLeafReference()].insert(name);
      });
    });
  });
}

void SymbolGraph::remove(mlir::Operation *root) {
  visitSymbols(
      root, [&](mlir::Operation *op) { llvm::erase(ops[bareName(op)], op); });
}

ArrayRef<mlir::Operation *> SymbolGraph::named(StringAttr name) const {
  const auto *found = ops.find(name);
  return found == ops.end() ? ArrayRef<mlir::Operation *>() : found->second;
}

void SymbolGraph::addUsers(Symbols &symbols) const {
  // The set grows as it is walked.
  for (size_t next = 0; next < symbols.size(); ++next)
    if (const auto found = users.find(symbols[next]); found != users.end())
      symbols.insert_range(found->second);
}

/// Whether what `name` means to one user depends on the others.
bool SymbolGraph::isShared(StringAttr name) const {
  // Which of some namesakes are entry points, and so what those are called,
  // depends on who launches them.
  return named(name).size() > 1 ||
         llvm::any_of(named(name), [](mlir::Operation *op) {
           // State is a constant if nobody writes it. Elided data has to be
           // paired in one way for all.
           Attribute data;
           if (isa<memref::GlobalOp, LLVM::GlobalOp>(op))
             data = op->getAttr(isa<LLVM::GlobalOp>(op) ? "value"
                                                        : "initial_value");
           return isPrivateState(op) || (data && isElided(data));
         });
}

void SymbolGraph::addNeeded(Symbols &symbols) const {
  if (isEntangled)
    return symbols.insert_range(llvm::make_first_range(ops));
  // A user of a global may pass it to a callee, or return it to a caller.
  Symbols sharing;
  size_t nextSharing = 0;
  bool callsOut = false;
  auto isMutable = [&](StringAttr name) {
    return llvm::any_of(named(name), isMutableGlobal);
  };
  for (size_t next = 0; next < symbols.size(); ++next) {
    const StringAttr name = symbols[next];
    if (const auto found = uses.find(name); found != uses.end())
      symbols.insert_range(found->second);
    if (isShared(name))
      sharing.insert(name);
    for (mlir::Operation *op : named(name))
      if (auto function = dyn_cast<FunctionOpInterface>(op);
          function && function.isExternal() && !std::exchange(callsOut, true))
        symbols.insert_range(llvm::make_filter_range(exposed, isMutable));
    for (; nextSharing < sharing.size(); ++nextSharing)
      if (const auto found = users.find(sharing[nextSharing]);
          found != users.end()) {
        sharing.insert_range(found->second);
        symbols.insert_range(found->second);
      }
  }
}

using Contents = DenseMap<mlir::Operation *, SmallVector<mlir::Operation *>>;

static mlir::Operation *copyModule(mlir::Operation *module,
                                   Contents &contents) {
  mlir::Operation *copy = module->cloneWithoutRegions();
  Block &body = copy->getRegion(0).emplaceBlock();
  SmallVector<mlir::Operation *> members = std::move(contents[module]);
  llvm::sort(members, [](mlir::Operation *a, mlir::Operation *b) {
    return a->isBeforeInBlock(b);
  });
  for (mlir::Operation *member : members)
    body.push_back(SymbolGraph::isModule(member) ? copyModule(member, contents)
                                                 : member->clone());
  return copy;
}

OwningOpRef<ModuleOp> SymbolGraph::slice(const Symbols &symbols) const {
  if (isEntangled)
    return cast<ModuleOp>(module->clone());
  Contents contents;
  DenseSet<mlir::Operation *> taken{module};
  for (const StringAttr name : symbols)
    for (mlir::Operation *op : named(name))
      for (; taken.insert(op).second; op = op->getParentOp())
        contents[op->getParentOp()].push_back(op);
  return cast<ModuleOp>(copyModule(module, contents));
}
