#include "pipeline/checking/Form.h"

#include "ir/loading/Resources.h"

#include "support/Terminal.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/Support/BLAKE3.h"

using namespace mlir;
using namespace memproof;
using oracle::SymbolGraph;
using oracle::Symbols;

static std::string digestOf(Operation *op) {
  std::string text;
  llvm::raw_string_ostream out(text);
  // To print a global where it stands would number all values of its module.
  const OwningOpRef<Operation *> detached =
      op->getNumRegions() + op->getNumOperands() == 0 ? op->clone() : nullptr;
  // An op's own printer may leave an attribute out.
  (detached ? *detached : op)
      ->print(out, OpPrintingFlags().useLocalScope().printGenericOpForm());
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
  return llvm::toStringRef(hash.final()).str();
}

static Dependencies
dependenciesOf(const Symbols &symbols, const SymbolGraph &graph,
               DenseMap<Operation *, std::string> &digests) {
  auto names = llvm::to_vector(symbols);
  llvm::sort(names,
             [](StringAttr a, StringAttr b) { return a.compare(b) < 0; });
  Dependencies found;
  found.hasOthers = names.size() > 1;
  llvm::BLAKE3 hash;
  for (const StringAttr name : names)
    for (Operation *op : graph.named(name)) {
      if (SymbolGraph::isModule(op))
        continue;
      std::string &digest = digests[op];
      if (digest.empty())
        digest = digestOf(op);
      hash.update(digest);
      if (SymbolGraph::isPrivateState(op))
        found.state.push_back(name);
      for (; op->getParentOp(); op = op->getParentOp()) {
        auto own =
            op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
        found.symbols.insert(own ? own.getValue() : "");
      }
    }
  found.fingerprint = llvm::toStringRef(hash.final());
  return found;
}

FormPtr FormReader::describe(const Stage &stage, bool isPartial) {
  const Activity activity("importing " + stage.text()->name);
  const auto form = std::make_shared<Form>(
      Stage(stage.module().clone(), stage.text()), stage, isPartial);
  const oracle::Outline &outline = form->asTarget.outline();
  DenseMap<Operation *, std::string> digests;
  Symbols last;
  std::shared_ptr<const Dependencies> dependencies;
  for (auto [name, function] : outline.entries) {
    if (!settings.limits.selects(name))
      continue;
    Symbols symbols;
    symbols.insert(function.getNameAttr());
    outline.graph().addNeeded(symbols);
    if (symbols.size() != last.size() || !llvm::set_is_subset(symbols, last))
      dependencies = std::make_shared<Dependencies>(
          dependenciesOf(symbols, outline.graph(), digests));
    const std::string &fingerprint = dependencies->fingerprint;
    if (!isSupported.contains(fingerprint + name) && !isOutOfTime())
      for (const oracle::EntryPoint &entry : importModule(
               *outline.graph().slice(symbols), settings.importOptions()))
        isSupported[fingerprint + entry.name] = entry.getProgram() != nullptr;
    form->entries[name] = {dependencies,
                           isSupported.lookup(fingerprint + name)};
    last = std::move(symbols);
  }
  return form;
}
