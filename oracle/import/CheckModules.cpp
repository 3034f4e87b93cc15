#include "oracle/import/CheckModules.h"

#include "oracle/check/Entries.h"
#include "oracle/check/Readings.h"
#include "oracle/import/entry/Globals.h"
#include "oracle/import/entry/Linkage.h"
#include "oracle/import/models/Models.h"
#include "oracle/import/upstream/Bufferization.h"

using namespace memproof;
using namespace memproof::oracle;

static ImportOptions importOptions(ModuleRef module, const InputLimits &limits,
                                   const CheckOptions &check,
                                   const Reading &reading) {
  ImportOptions options{limits.gridSize, limits.blockSize, {}, module.text};
  options.mostUnrolled = check.mostUnrolled.value_or(kMostUnrolled);
  if (llvm::raw_ostream *out = check.kernelLog)
    options.onKernel = [out](const Kernel &kernel) { print(kernel, *out); };
  options.reading = reading;
  return options;
}

static Globals pairGlobals(mlir::ModuleOp source, mlir::ModuleOp target,
                           const Reading &reading) {
  ImportOptions options;
  options.reading = reading;
  return {source, target, options};
}

namespace {

class MlirModulePair final : public ModulePair {
public:
  MlirModulePair(ModuleRef source, ModuleRef target, const InputLimits &limits,
                 const CheckOptions &check)
      : source(source), target(target), limits(limits), check(check) {}

  std::vector<EntryPoint>
  import(Side side, const Reading &reading,
         const std::optional<std::string> &entry) const override {
    const bool isTarget = side == Side::Target;
    const ModuleRef own = isTarget ? target : source;
    ImportOptions options = importOptions(own, limits, check, reading);
    options.counterpart = isTarget ? source.module : target.module;
    options.isTarget = isTarget;
    options.entry = entry;
    return importModule(own.module, options);
  }

  std::unique_ptr<ModulePair> sourceWithItself() const override {
    return std::make_unique<MlirModulePair>(source, source, limits, check);
  }

  std::vector<PairedGlobal> globals(const Reading &reading) const override {
    const Globals globals = pairGlobals(source.module, target.module, reading);
    std::vector<PairedGlobal> paired;
    paired.reserve(globals.inputs.size());
    for (const GlobalInput &input : globals.inputs)
      paired.push_back({input.either().getSymName().str(),
                        static_cast<bool>(input.source),
                        static_cast<bool>(input.target), input.isContained});
    return paired;
  }

  bool areGlobalsReordered() const override {
    return pairGlobals(source.module, target.module, {}).areReordered;
  }

  llvm::StringSet<> usersOf(const std::string &global) const override {
    // A scratch global stays an input even if nothing writes it.
    Reading reading;
    reading.scratchGlobals = {global};
    const Globals globals = pairGlobals(source.module, {}, reading);
    llvm::StringSet<> users;
    for (const GlobalInput &input : globals.inputs)
      if (input.either().getSymName() == global)
        for (mlir::Operation *user : input.users)
          users.insert(mlir::SymbolTable::getSymbolName(user));
    return users;
  }

  bool mayRelyOnCopies() const override {
    return copiesFutureBuffers(source.module);
  }

  std::optional<Note> linkageChange() const override {
    if (const auto change = findLinkageChange(source.module, target.module))
      return toNote(*change);
    return std::nullopt;
  }

private:
  ModuleRef source, target;
  const InputLimits &limits;
  const CheckOptions &check;
};

} // namespace

llvm::Error oracle::checkLimits(ModuleRef module, const InputLimits &limits) {
  if (llvm::Error error = applyModels(module.module).takeError())
    return error;
  if (limits.entries.empty() && limits.shapes.empty() && limits.ranges.empty())
    return llvm::Error::success();
  return checkLimitsFit(
      importModule(module.module, importOptions(module, limits, {}, {})),
      limits);
}

llvm::Expected<ModuleReport>
oracle::checkModules(std::optional<ModuleRef> before, ModuleRef after,
                     const CheckOptions &options, const InputLimits &limits) {
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> copies;
  for (ModuleRef *side : {before ? &*before : nullptr, &after}) {
    auto copy = applyModels(side ? side->module : nullptr);
    if (!copy)
      return copy.takeError();
    if (*copy)
      side->module = *copies.emplace_back(std::move(*copy));
  }
  if (before)
    return checkRefinement(MlirModulePair(*before, after, limits, options),
                           options, limits);
  return checkDefined(
      importModule(after.module, importOptions(after, limits, options,
                                               plainReading(options))),
      options, limits);
}
