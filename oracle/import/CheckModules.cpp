#include "oracle/import/CheckModules.h"
#include "oracle/import/upstream/Gpu.h"

#include "oracle/check/Readings.h"
#include "oracle/import/entry/Globals.h"
#include "oracle/import/entry/Linkage.h"
#include "oracle/import/llvm/Exports.h"
#include "oracle/import/llvm/Raise.h"
#include "oracle/import/models/Models.h"
#include "oracle/import/rewrites/Rewritten.h"
#include "oracle/import/upstream/Bufferization.h"
#include "support/Terminal.h"

#include "llvm/ADT/SetOperations.h"

using namespace memproof;
using namespace memproof::oracle;

static ImportOptions importOptions(ModuleRef module, const InputLimits &limits,
                                   const CheckOptions &check,
                                   const Reading &reading) {
  ImportOptions options{limits, {}, module.text};
  options.mostUnrolled = check.mostUnrolled.value_or(kMostUnrolled);
  if (llvm::raw_ostream *out = check.kernelLog)
    options.onKernel = [out](const Kernel &kernel) {
      std::string text;
      llvm::raw_string_ostream plain(text);
      print(kernel, plain);
      *out << printable(text);
    };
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
    options.ignoresTokens = check.checksTokens && !isTarget;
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

private:
  ModuleRef source, target;
  const InputLimits &limits;
  const CheckOptions &check;
};

} // namespace

llvm::Error oracle::checkLimits(ModuleRef module, const InputLimits &limits) {
  if (llvm::Error error = applyModels(module.module).takeError())
    return error;
  if ((limits.gridSize || limits.blockSize || limits.dynamicSharedBytes) &&
      llvm::none_of(nameEntries(module.module), [&](const auto &entry) {
        return limits.selects(entry.first) && isKernel(entry.second, limits);
      }))
    return makeError("--grid, --block and --shared-bytes would have no effect, "
                     "since no entry "
                     "point is a kernel");
  if (!limits.entries.empty())
    if (llvm::Error error = chooseEntries(Outline(module), limits).takeError())
      return error;
  if (limits.shapes.empty() && limits.ranges.empty())
    return llvm::Error::success();
  return checkLimitsFit(
      importModule(module.module, importOptions(module, limits, {}, {})),
      limits);
}

llvm::Expected<std::vector<std::string>>
oracle::chooseEntries(const Outline &module, const InputLimits &limits) {
  for (const std::string &name : limits.entries)
    if (!module.entries.contains(name))
      return makeError("there is no entry point '" + name + "' (--entry)");
  std::vector<std::string> names;
  for (const std::string &name : llvm::make_first_range(module.entries))
    if (limits.selects(name))
      names.push_back(name);
  return names;
}

static llvm::Error checkPlainly(const Modules &modules,
                                const EntryRequest &request) {
  const auto &[before, after] = modules;
  if (before)
    return checkRefinement(
        MlirModulePair(*before, after, request.limits, request.options),
        request);
  ImportOptions options = importOptions(after, request.limits, request.options,
                                        plainReading(request.options));
  options.entry = request.onlyName();
  return checkDefined(importModule(after.module, options), request);
}

static llvm::Error checkSlices(std::optional<ModuleRef> before, ModuleRef after,
                               const EntryRequest &request,
                               bool entersByInterface = false) {
  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> copies;
  for (ModuleRef *side : {before ? &*before : nullptr, &after}) {
    auto copy = applyModels(side ? side->module : nullptr);
    if (!copy)
      return copy.takeError();
    if (*copy)
      side->module = *copies.emplace_back(std::move(*copy));
  }
  const mlir::ModuleOp source = before ? before->module : nullptr;
  const auto raisedSource = raiseLlvm(source, after.module),
             raisedTarget = raiseLlvm(after.module, source);
  if (before && raisedSource)
    before->module = *raisedSource;
  if (raisedTarget)
    after.module = *raisedTarget;
  if (entersByInterface)
    enterByInterface(after.module, request.names.front());
  const Modules modules{before, after};
  if (!needsRewrites(modules, request.limits))
    return checkPlainly(modules, request);
  for (const std::string &name : request.names) {
    auto check =
        [&](const Modules &plain,
            const CheckOptions &options) -> llvm::Expected<FunctionReport> {
      FunctionReport report;
      auto keep = [&](FunctionReport own) { report = std::move(own); };
      if (llvm::Error error =
              checkPlainly(plain, {name, options, request.limits, keep}))
        return error;
      return report;
    };
    llvm::Expected<FunctionReport> report =
        checkRewritten(modules, request.options, request.limits, check);
    if (!report)
      return report.takeError();
    report->name = name;
    request.onReport(std::move(*report));
  }
  return llvm::Error::success();
}

static bool areSame(const std::optional<Symbols> &a,
                    const std::optional<Symbols> &b) {
  return a && b && a->size() == b->size() && llvm::set_is_subset(*a, *b);
}

/// Replaces `report` with that on the function's new C interface, if that is
/// worse.
static llvm::Error checkInterface(const Outline &before, const Outline &after,
                                  const EntryRequest &request,
                                  FunctionReport &report) {
  const std::string name = report.name;
  mlir::FunctionOpInterface interface = newInterfaceOf(before, after, name);
  if (!interface || report.verdict == Verdict::Refuted)
    return llvm::Error::success();
  auto keepWorse = [&](FunctionReport own) {
    if (own.verdict <= report.verdict)
      return;
    own.pairing.push_back("the target is entered through @" +
                          interface.getName().str());
    report = std::move(own);
  };
  const std::optional<Symbols> symbols =
      symbolsFor(before, after, name, interface);
  return checkSlices(Slice(before, symbols), Slice(after, symbols),
                     {name, request.options, request.limits, keepWorse},
                     /*entersByInterface=*/true);
}

llvm::Error oracle::checkEntryPoints(const Outline *before,
                                     const Outline &after,
                                     const EntryRequest &request) {
  const Outline &source = before ? *before : after;
  for (llvm::ArrayRef<std::string> rest = request.names; !rest.empty();) {
    const std::optional<Symbols> symbols =
        symbolsFor(source, after, rest.front());
    // Entry points that share state share a slice, which is imported once.
    size_t count = 1;
    while (count < rest.size() &&
           areSame(symbols, symbolsFor(source, after, rest[count])))
      ++count;
    std::optional<Slice> own;
    if (before)
      own.emplace(*before, symbols);
    llvm::Error failure = llvm::Error::success();
    auto onReport = [&](FunctionReport report) {
      if (before && !failure)
        failure = checkInterface(*before, after, request, report);
      if (!failure)
        request.onReport(std::move(report));
    };
    EntryRequest part = request;
    part.names = rest.take_front(count);
    part.onReport = onReport;
    llvm::Error error =
        checkSlices(own ? std::optional<ModuleRef>(*own) : std::nullopt,
                    Slice(after, symbols), part);
    if (llvm::Error both = joinErrors(std::move(error), std::move(failure)))
      return both;
    rest = rest.drop_front(count);
  }
  return llvm::Error::success();
}

std::optional<Note> oracle::linkageChange(const Outline &before,
                                          const Outline &after) {
  if (const auto change = findExportChange(before.module, after.module))
    return toNote(*change);
  const auto source = raiseLlvm(before.module, after.module),
             target = raiseLlvm(after.module, before.module);
  if (const auto change = findLinkageChange(source ? *source : before.module,
                                            target ? *target : after.module))
    return toNote(*change);
  return std::nullopt;
}

void oracle::applyLinkageChange(FunctionReport &report,
                                const std::optional<Note> &change) {
  if (!change || !holds(report.verdict))
    return;
  FunctionReport unsupported;
  unsupported.name = std::move(report.name);
  unsupported.verdict = Verdict::Unsupported;
  unsupported.reason = change;
  report = std::move(unsupported);
}

std::string oracle::describeNewEntry(const std::string &name) {
  return "@" + name +
         " is an entry point of the target only, and was not checked";
}

llvm::Expected<ModuleReport> oracle::reportOn(const Outline *before,
                                              const Outline &after,
                                              const InputLimits &limits,
                                              EntryChecker check) {
  const Outline &source = before ? *before : after;
  llvm::Expected<std::vector<std::string>> names =
      chooseEntries(source, limits);
  if (!names)
    return names.takeError();
  ModuleReport report;
  const std::optional<Note> change =
      before ? linkageChange(*before, after) : std::nullopt;
  if (llvm::Error error = check(*names, [&](FunctionReport function) {
        applyLinkageChange(function, change);
        report.functions.push_back(std::move(function));
      }))
    return error;
  if (source.entries.empty())
    report.remarks.emplace_back(kNoEntryPoint);
  for (const std::string &name : llvm::make_first_range(after.entries))
    if (!source.entries.contains(name) && !isNewInterface(source, after, name))
      report.remarks.push_back(describeNewEntry(name));
  return report;
}

llvm::Expected<ModuleReport>
oracle::checkModules(std::optional<ModuleRef> before, ModuleRef after,
                     const CheckOptions &options, const InputLimits &limits) {
  const std::optional<Outline> source(before);
  const Outline target(after), *given = source ? &*source : nullptr;
  return reportOn(given, target, limits, [&](auto names, auto onReport) {
    return checkEntryPoints(given, target, {names, options, limits, onReport});
  });
}
