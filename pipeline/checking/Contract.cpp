#include "pipeline/checking/Contract.h"

#include "ir/contract/Contract.h"

using namespace memproof;
using namespace memproof::oracle;

llvm::SmallVector<mlir::FunctionOpInterface>
memproof::chosenEntryPoints(mlir::ModuleOp module, const InputLimits &limits) {
  return llvm::filter_to_vector(entryPoints(module),
                                [&](mlir::FunctionOpInterface function) {
                                  return limits.selects(function.getName());
                                });
}

/// Whether its arguments are the fields of descriptors, and so not those that a
/// verdict is about.
static bool isLowered(mlir::FunctionOpInterface function) {
  return function->getName().getDialectNamespace() == "llvm" &&
         llvm::any_of(function.getArgumentTypes(), [](mlir::Type type) {
           return type.getDialect().getNamespace() == "llvm";
         });
}

/// Passes rename arguments, so a name is turned into a position at the start.
static llvm::Expected<unsigned>
positionOf(llvm::StringRef name, ModuleRef kernel, const InputLimits &limits) {
  std::optional<unsigned> position;
  for (mlir::FunctionOpInterface function :
       chosenEntryPoints(kernel.module, limits)) {
    if (isLowered(function))
      return makeError(
          "@" + function.getName() +
          " is lowered to the llvm dialect, so options cannot name "
          "its arguments; state the contract in attributes");
    std::optional<unsigned> here;
    for (const mlir::BlockArgument argument : function.getArguments())
      if (name == std::to_string(argument.getArgNumber()) ||
          "%" + name.ltrim('%').str() == nameOf(argument, kernel.text))
        here = argument.getArgNumber();
    if (!here)
      return makeError("@" + function.getName() + " has no argument '" + name +
                       "'; choose an entry point with --entry");
    if (position.value_or(*here) != *here)
      return makeError("'" + name +
                       "' names different positions in different entry "
                       "points; choose one with --entry");
    position = here;
  }
  if (!position)
    return makeError("no entry point has an argument '" + name + "'");
  return *position;
}

static std::optional<Extents> parseShape(llvm::StringRef text) {
  Extents sizes;
  for (const llvm::StringRef part : llvm::split(text, 'x')) {
    int64_t size = 0;
    if (part != "?" && (part.getAsInteger(10, size) || size < 0))
      return std::nullopt;
    sizes.push_back(part == "?" ? Extent() : size);
  }
  return sizes;
}

static std::optional<ValueRange> parseRange(llvm::StringRef text) {
  const auto [low, high] = text.split(':');
  ValueRange range;
  if (low.getAsInteger(10, range.low) ||
      (text.contains(':') ? high : low).getAsInteger(10, range.high) ||
      range.low > range.high)
    return std::nullopt;
  return range;
}

/// False if one of those arguments is no memref.
static bool markDistinct(mlir::ModuleOp module, unsigned position,
                         const InputLimits &limits) {
  bool areMemRefs = true;
  for (mlir::FunctionOpInterface function : chosenEntryPoints(module, limits)) {
    if (position >= function.getNumArguments() || isLowered(function))
      continue;
    if (pointsToMemory(function.getArgumentTypes()[position]))
      function.setArgAttr(position, kNoAliasAttr,
                          mlir::UnitAttr::get(function.getContext()));
    else
      areMemRefs = false;
  }
  return areMemRefs;
}

void StatedContract::mark(mlir::ModuleOp module) const {
  if (areAllDistinct)
    markArgumentsDistinct(module);
  for (const unsigned position : distinct)
    markDistinct(module, position, settings.limits);
}

llvm::Expected<StatedContract>
memproof::applyContract(const ContractRequest &request,
                        const CheckSettings &settings,
                        llvm::ArrayRef<ModuleRef> modules) {
  StatedContract contract{settings, request.areAllDistinct, {}};
  InputLimits &limits = contract.settings.limits;
  for (const ModuleRef &module : modules)
    contract.mark(module.module);
  for (const std::string &name : request.distinct) {
    llvm::Expected<unsigned> position =
        positionOf(name, modules.front(), limits);
    if (!position)
      return position.takeError();
    for (const ModuleRef &module : modules)
      if (!markDistinct(module.module, *position, limits))
        return makeError("--distinct: '" + name + "' is no memref");
    contract.distinct.push_back(*position);
  }
  auto add = [&](llvm::ArrayRef<std::string> texts, llvm::StringRef usage,
                 auto parse, auto &list) -> llvm::Error {
    for (const llvm::StringRef text : texts) {
      const auto [name, value] = text.split('=');
      const auto parsed = parse(value);
      if (!parsed)
        return makeError(usage + "; got '" + text + "'");
      llvm::Expected<unsigned> position =
          positionOf(name, modules.front(), limits);
      if (!position)
        return position.takeError();
      list.push_back({*position, *parsed});
    }
    return llvm::Error::success();
  };
  if (llvm::Error error = add(request.shapes, "--shape takes argument=4x8",
                              parseShape, limits.shapes))
    return error;
  if (llvm::Error error = add(request.ranges, "--range takes argument=low:high",
                              parseRange, limits.ranges))
    return error;
  llvm::SmallDenseSet<unsigned> limited;
  for (auto [text, range] : llvm::zip(request.ranges, limits.ranges))
    if (!limited.insert(range.argument).second)
      return makeError("--range may be given only once for '" +
                       llvm::StringRef(text).split('=').first + "'");
  return contract;
}
