// Modules: what their entry points have in common, and which two correspond.
#include "ir/contract/Contract.h"
#include "oracle/import/core/Names.h"
#include "oracle/import/core/Structure.h"
#include "oracle/import/entry/Entry.h"
#include "oracle/import/llvm/Raise.h"
#include "oracle/import/models/Models.h"

using namespace memproof;
using namespace memproof::oracle;
using mlir::FunctionOpInterface;

static std::vector<EntryPoint> importExpanded(mlir::ModuleOp module,
                                              const ImportOptions &options) {
  const ModuleFacts facts(module, options);
  const NamedEntries others = nameEntries(options.counterpart);
  std::vector<EntryPoint> entries;
  for (auto &[name, function] : nameEntries(module)) {
    if (options.entry.value_or(name) != name)
      continue;
    const Location at = locationOf(function);
    const FunctionOpInterface other = others.lookup(name);
    if (!other) {
      entries.push_back(
          {name, at,
           importEntry(function, Boundary(function), false, facts, options)});
      continue;
    }
    auto paired = options.isTarget
                      ? pairSignatures(other, function, nullptr)
                      : pairSignatures(function, other, options.text);
    if (const auto *change = std::get_if<std::string>(&paired)) {
      entries.push_back(
          {name, at, Unsupported{at, "a signature that changes " + *change}});
      continue;
    }
    Pairing &pairing = std::get<Pairing>(paired);
    entries.push_back(
        {name, at,
         importEntry(function,
                     options.isTarget ? pairing.target : pairing.source,
                     pairing.bufferizes, facts, options),
         std::move(pairing.notes)});
    if (facts.elided.areReordered)
      entries.back().obstacle =
          "elided constants of one type have changed places, which looks the "
          "same as swapping their uses; print the IR with its constants";
  }
  return entries;
}

std::vector<EntryPoint> oracle::importModule(mlir::ModuleOp module,
                                             const ImportOptions &options) {
  // An op whose model does not fit stays, and has no meaning.
  const auto own = llvm::expectedToOptional(applyModels(module)),
             other = llvm::expectedToOptional(applyModels(options.counterpart));
  ImportOptions expanded = options;
  if (other && *other)
    expanded.counterpart = **other;
  if (own && *own)
    module = **own;
  const auto raised = raiseLlvm(module, expanded.counterpart),
             otherRaised = raiseLlvm(expanded.counterpart, module);
  if (raised)
    module = *raised;
  if (otherRaised)
    expanded.counterpart = *otherRaised;
  const auto structured = restructure(module, options);
  return importExpanded(structured ? *structured : module, expanded);
}

/// Gives `function` the `memproof.sizes` that say what `sizes` does.
static void declareSizes(FunctionOpInterface function, const Signature &sizes) {
  mlir::Builder builder(function.getContext());
  for (auto [index, type] : llvm::enumerate(function.getArgumentTypes())) {
    auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
    if (!shaped || !shaped.hasRank() || shaped.hasStaticShape())
      continue;
    llvm::SmallVector<mlir::Attribute> list;
    for (auto [dim, size] :
         llvm::enumerate(sizes.parameters[index].type.sizes)) {
      SizeRef own{static_cast<unsigned>(index), static_cast<unsigned>(dim)};
      if (sizes.leaders.contains(own))
        own = sizes.leaders.at(own);
      if (size && llvm::isUInt<32>(*size))
        list.push_back(builder.getI64IntegerAttr(*size));
      else
        list.push_back(builder.getStringAttr(
            llvm::formatv("arg{0}.{1}", own.parameter, own.dim)));
    }
    if (std::ssize(list) == shaped.getRank())
      function.setArgAttr(index, kSizesAttr, builder.getArrayAttr(list));
  }
}

bool oracle::inheritContract(const Outline &before, const Outline &after,
                             const std::string &name) {
  if (inheritSignatures(before, after, name))
    return true;
  FunctionOpInterface source = before.entries.lookup(name),
                      function = after.entries.lookup(name);
  if (!source || source->getName().getDialectNamespace() == "llvm")
    return false;
  const auto paired = pairSignatures(source, function, nullptr);
  const auto *pairing = std::get_if<Pairing>(&paired);
  if (!pairing)
    return false;
  bool hasInherited = false, isDynamic = false;
  for (auto [index, argument] : llvm::enumerate(pairing->source.arguments)) {
    const mlir::Type type = function.getArgumentTypes()[index];
    function.removeArgAttr(index, kOriginAttr);
    hasInherited |= argument.origin.has_value();
    if (argument.origin && mlir::isa<mlir::BaseMemRefType>(type))
      function.setArgAttr(index, kOriginAttr,
                          mlir::StringAttr::get(function.getContext(),
                                                toString(*argument.origin)));
    else if (argument.origin == Origin::ReadOnlyTensor)
      function.setArgAttr(index, kWritableAttr,
                          mlir::BoolAttr::get(function.getContext(), false));
    auto shaped = mlir::dyn_cast<mlir::ShapedType>(type);
    if (!shaped || !shaped.hasRank() || shaped.hasStaticShape())
      continue;
    isDynamic = true;
    // In case the source cannot be imported.
    if (index < source.getNumArguments() && argument.type == type)
      if (const mlir::Attribute sizes = source.getArgAttr(index, kSizesAttr))
        function.setArgAttr(index, kSizesAttr, sizes);
  }
  if (!isDynamic)
    return hasInherited;
  const std::optional<Symbols> symbols = symbolsFor(before, after, name);
  const Slice own(before, symbols), other(after, symbols);
  ImportOptions options;
  options.counterpart = other.module;
  options.entry = name;
  const std::vector<EntryPoint> entries = importModule(own.module, options);
  const Program *program = entries.front().getProgram();
  if (!program || !program->isStructured)
    return hasInherited;
  Signature sizes = program->signature;
  sizes.require(program->requiredSizes);
  declareSizes(function, sizes);
  return true;
}

std::vector<llvm::StringRef> oracle::supportedOps() {
  return Registry::get().names();
}
