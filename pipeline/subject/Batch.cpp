#include "pipeline/subject/Batch.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace memproof;

// Symbols carry their module's number between these, and so do the symbols that
// a pass names after them.
static constexpr StringLiteral kOpen = "_batch", kClose = "_";

static std::string markOf(size_t part) {
  return (kOpen + Twine(part) + kClose).str();
}

static StringRef nameOf(Operation &op) {
  auto name = op.getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return name ? name.getValue() : "";
}

static std::optional<size_t> partOf(StringRef name) {
  StringRef rest = name.split(kOpen).second;
  size_t part = 0;
  if (rest.consumeInteger(10, part) || !rest.starts_with(kClose))
    return std::nullopt;
  return part;
}

/// Of the symbols under `module`, at any depth.
static LogicalResult rename(ModuleOp module,
                            function_ref<std::string(StringRef)> newName) {
  SmallVector<Operation *> symbols;
  for (Operation &op : module)
    symbols.push_back(&op);
  for (size_t next = 0; next < symbols.size(); ++next) {
    Operation *op = symbols[next];
    if (op->hasTrait<OpTrait::SymbolTable>())
      for (Operation &inner : op->getRegion(0).getOps())
        if (!nameOf(inner).empty())
          symbols.push_back(&inner);
    const auto name = StringAttr::get(op->getContext(), newName(nameOf(*op)));
    if (failed(SymbolTable::replaceAllSymbolUses(op, name, module)))
      return failure();
    SymbolTable::setSymbolName(op, name);
  }
  return success();
}

static bool canJoin(ModuleOp module) {
  return !module.getBody()->empty() && llvm::all_of(module, [](Operation &op) {
    return !nameOf(op).empty() && !nameOf(op).contains(kOpen);
  });
}

/// Adds copies of the symbols of no part, such as declarations, that it uses.
static void addShared(ModuleOp part, const SymbolTable &batch) {
  SymbolTable own(part);
  // The list grows as it is walked.
  for (Operation &op : part)
    op.walk([&](Operation *user) {
      user->getAttrDictionary().walk([&](SymbolRefAttr use) {
        const StringAttr name = use.getRootReference();
        if (!own.lookup(name) && !partOf(name))
          if (Operation *shared = batch.lookup(name))
            own.insert(shared->clone(), part.getBody()->end());
      });
    });
}

static void split(ModuleOp batch, MutableArrayRef<OwningModule> parts) {
  const SymbolTable symbols(batch);
  for (Operation &op : llvm::make_early_inc_range(batch)) {
    const std::optional<size_t> part = partOf(nameOf(op));
    if (!part || *part >= parts.size())
      continue;
    OwningModule &module = parts[*part];
    if (!module) {
      module = ModuleOp::create(batch.getLoc());
      (*module)->setAttrs(batch->getAttrDictionary());
    }
    op.moveBefore(module->getBody(), module->getBody()->end());
  }
  const ScopedDiagnosticHandler silence(batch.getContext(),
                                        [](Diagnostic &) {});
  for (auto [index, part] : llvm::enumerate(parts)) {
    if (!part)
      continue;
    addShared(*part, symbols);
    const std::string mark = markOf(index);
    auto withoutMark = [&](StringRef name) {
      const auto [head, tail] = name.split(mark);
      return (head + tail).str();
    };
    // A pass may have made one part use another.
    if (failed(rename(*part, withoutMark)) || failed(verify(*part)))
      part = nullptr;
  }
}

static void applyToGroup(const Step &step, ArrayRef<ModuleOp> modules,
                         MutableArrayRef<OwningModule> results) {
  if (modules.size() < 2)
    return;
  ModuleOp first = modules.front();
  const OwningModule batch = ModuleOp::create(first.getLoc());
  (*batch)->setAttrs(first->getAttrDictionary());
  for (size_t index = 0; index < modules.size(); ++index) {
    ModuleOp module = modules[index];
    if (!canJoin(module) ||
        module->getAttrDictionary() != first->getAttrDictionary())
      continue;
    const OwningModule copy = module.clone();
    auto withMark = [&](StringRef name) { return name.str() + markOf(index); };
    if (succeeded(rename(*copy, withMark)))
      batch.get().getBody()->getOperations().splice(
          batch.get().end(), copy.get().getBody()->getOperations());
  }

  const StepResult result = step.apply(*batch);
  if (const auto *output = std::get_if<OwningModule>(&result)) {
    if (llvm::none_of(**output,
                      [](Operation &op) { return nameOf(op).empty(); }))
      split(**output, results);
    return;
  }
  // Halving would double the runs where most kernels fail.
  const size_t size = llvm::divideCeil(modules.size(), 8);
  for (size_t at = 0; at < modules.size(); at += size)
    applyToGroup(step, modules.drop_front(at).take_front(size),
                 results.drop_front(at).take_front(size));
}

std::vector<OwningModule> memproof::applyBatched(const Step &step,
                                                 ArrayRef<ModuleOp> modules) {
  std::vector<OwningModule> results(modules.size());
  applyToGroup(step, modules, results);
  return results;
}
