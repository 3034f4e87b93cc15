#include "pipeline/checking/Dependencies.h"

#include "ir/loading/Resources.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/BLAKE3.h"

using namespace mlir;
using namespace memproof;

DependencyFinder::DependencyFinder(ModuleOp module) {
  // Other modules may name a public global, so every verdict is about it.
  for (memref::GlobalOp global : module.getOps<memref::GlobalOp>())
    if (global.isPublic())
      publicGlobals += digestOf(global);
  if (!publicGlobals.empty())
    publicGlobals =
        llvm::toStringRef(
            llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(publicGlobals)))
            .str();
  SymbolTableCollection symbols;
  module.walk([&](Operation *op) {
    op->getAttrDictionary().walk([&](SymbolRefAttr name) {
      Operation *used = symbols.lookupNearestSymbolFrom(op, name);
      for (Operation *user = op; used && user != module;
           user = user->getParentOp()) {
        if (!isa<SymbolOpInterface>(user))
          continue;
        uses[user].insert(used);
        if (!user->hasTrait<OpTrait::SymbolTable>())
          users[used].insert(user);
      }
    });
  });
}

void DependencyFinder::addReachable(Ops &ops, const Edges &edges) {
  // The set grows as it is walked.
  for (size_t next = 0; next < ops.size(); ++next)
    if (const auto found = edges.find(ops[next]); found != edges.end())
      ops.insert_range(found->second);
}

const std::string &DependencyFinder::digestOf(Operation *op) {
  std::string &digest = digests[op];
  if (!digest.empty())
    return digest;
  std::string text;
  llvm::raw_string_ostream out(text);
  // An op's own printer may leave an attribute out.
  op->print(out, OpPrintingFlags().useLocalScope().printGenericOpForm());
  for (Operation *outer = op->getParentOp(); outer;
       outer = outer->getParentOp())
    out << outer->getAttrDictionary();
  llvm::BLAKE3 hash;
  hash.update(text);
  // The text names a resource, but does not hold it.
  forEachResource(op, [&](DenseResourceElementsAttr resource) {
    const AsmResourceBlob *blob = resource.getRawHandle().getBlob();
    const ArrayRef<char> data = blob ? blob->getData() : ArrayRef<char>();
    hash.update((blob ? std::to_string(data.size()) : "elided") + ":");
    hash.update(StringRef(data.data(), data.size()));
  });
  return digest = llvm::toStringRef(hash.final()).str();
}

Dependencies DependencyFinder::find(ArrayRef<Operation *> functions) {
  Ops ops(functions.begin(), functions.end());
  addReachable(ops, uses);
  Ops writers;
  for (Operation *op : ops)
    if (auto global = dyn_cast<memref::GlobalOp>(op);
        global && !global.isPublic() && !global.getConstant())
      writers.insert(op);
  // A user may pass the global to a callee, or return it to a caller.
  addReachable(writers, users);
  ops.insert_range(writers);
  addReachable(ops, uses);

  Dependencies found;
  found.fingerprint = publicGlobals;
  found.hasOthers = ops.size() > functions.size();
  for (Operation *op : ops) {
    found.fingerprint += digestOf(op);
    for (; op->getParentOp(); op = op->getParentOp()) {
      auto name =
          op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
      found.symbols.insert(name ? name.getValue() : "");
    }
  }
  return found;
}
