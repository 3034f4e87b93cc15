// `memproof check --dump`: a log is one compilation, or one for each part of a
// split input.
#include "pipeline/checking/Checking.h"

#include "pipeline/logs/Parts.h"

using namespace memproof;
using namespace memproof::oracle;

namespace {

class LogChecker {
public:
  LogChecker(SourceFile file, mlir::MLIRContext &context,
             const CheckRequest &request)
      : log(result.share(std::move(file))), whole(splitLog(log->text)),
        context(context), request(request) {
    result.assumptions = request.assumptions;
  }

  llvm::Expected<CheckResult> run(std::optional<LoadedFile> input) && {
    if (whole.dumps.empty())
      return makeError("'" + log->name +
                       "' has no line '// -----// IR Dump After ...'; run the "
                       "compiler with --mlir-print-ir-after-all, and keep its "
                       "standard error");
    if (llvm::Error error = input ? checkFrom(std::move(*input)) : checkAlone())
      return error;
    if (result.steps->empty())
      return makeError("'" + log->name + "' has no step to check: " +
                       (input ? "it shows no pass on an entry point of --input"
                              : "it shows nothing twice; give the compiler's "
                                "input with --input"));
    if (!unchecked.empty())
      result.report.remarks.push_back(
          "not checked, as the log does not show what it ran on (--input): " +
          llvm::join(unchecked, ", "));
    if (!whole.noise.empty())
      result.report.remarks.push_back(llvm::formatv(
          "lines of the log outside all dumps: {0}", whole.noise.size()));
    return std::move(result);
  }

private:
  /// Without --input, arguments are named as in the first dump that has the
  /// entry points, which at function scope need not be the first of all.
  llvm::Expected<StatedContract> contractOfDumps() const {
    LogReader reader(*log, whole, context);
    std::optional<std::string> problem;
    while (std::optional<LogStep> step = reader.next()) {
      const auto *module = std::get_if<OwningModule>(&step->result);
      if (!module)
        continue;
      llvm::Expected<StatedContract> contract =
          contractOf({**module, log.get()});
      if (contract)
        return contract;
      problem = llvm::toString(contract.takeError());
      if (!step->origin.isPartial)
        break;
    }
    if (problem)
      return makeError(*problem);
    return StatedContract{
        request.settings, request.contract.areAllDistinct, {}};
  }

  llvm::Expected<StatedContract> contractOf(ModuleRef module) const {
    llvm::Expected<StatedContract> contract =
        applyContract(request.contract, request.settings, module);
    if (!contract)
      return contract;
    if (llvm::Error error = checkLimits(module, contract->settings.limits))
      return error;
    return contract;
  }

  llvm::Error checkAlone() {
    llvm::Expected<StatedContract> contract = contractOfDumps();
    if (!contract)
      return contract.takeError();
    LogReader reader(*log, whole, context);
    StepChecker checker(result, contract->settings, request.steps);
    return checkSteps(std::nullopt, reader, checker, *contract);
  }

  llvm::Error checkFrom(LoadedFile input) {
    std::vector<OwningModule> parts;
    if (hasParts(input.file))
      if (llvm::Error error = parseParts(input.file, context).moveInto(parts))
        return error;
    if (parts.size() > 1) {
      llvm::Expected<std::vector<SplitLog>> logs =
          divideLog(whole, log->name, parts);
      if (logs)
        return checkParts(input, std::move(parts), *logs);
      // Without --split-input-file, the compiler took the markers for comments.
      auto parse = [&] { return parseWhole(input.file, context); };
      if (llvm::errorToBool(screen(input.file, parse)) ||
          llvm::errorToBool(parse().moveInto(input.module)))
        return logs.takeError();
      llvm::consumeError(logs.takeError());
    }
    llvm::Expected<StatedContract> contract = contractOf(refOf(input));
    if (!contract)
      return contract.takeError();
    StepChecker checker(result, contract->settings, request.steps);
    return checkCompilation(std::move(input.module), result.share(input.file),
                            whole, checker, *contract);
  }

  std::vector<std::string> entryNamesOf(mlir::ModuleOp module) const {
    std::vector<std::string> names;
    for (EntryPoint &entry :
         importModule(module, request.settings.importOptions()))
      names.push_back(std::move(entry.name));
    return names;
  }

  /// Options and results name the entry points as in `joined`, which has those
  /// of all parts, in order.
  llvm::Error checkParts(const LoadedFile &joined,
                         std::vector<OwningModule> parts,
                         llvm::ArrayRef<SplitLog> logs) {
    llvm::Expected<StatedContract> contract = contractOf(refOf(joined));
    if (!contract)
      return contract.takeError();
    const Stage::Text text = result.share(joined.file);
    const std::vector<std::string> allNames = entryNamesOf(*joined.module);
    llvm::ArrayRef<std::string> shownNames = allNames;
    result.steps.emplace();
    const bool countsAreSure = showsEveryPass(whole, parts);
    for (const OwningModule &part : parts)
      contract->mark(*part);
    for (auto [part, dumps] : llvm::zip(parts, logs)) {
      otherParts.clear();
      for (const OwningModule &other : parts)
        if (!countsAreSure && &other != &part)
          otherParts.push_back(*other);
      if (result.verdict() == Verdict::Refuted)
        break;
      const std::vector<std::string> names = entryNamesOf(*part);
      std::vector<std::string> chosen;
      for (auto [name, shown] : llvm::zip(names, shownNames))
        if (contract->settings.limits.selects(shown))
          chosen.push_back(name);
      StatedContract own = *contract;
      if (!own.settings.limits.entries.empty())
        own.settings.limits.entries = chosen;
      StepChecker checker(result, own.settings, request.steps);
      for (auto [name, shown] : llvm::zip(names, shownNames))
        checker.showAs(name, shown);
      shownNames =
          shownNames.drop_front(std::min(names.size(), shownNames.size()));
      if (chosen.empty())
        reportFailures(*part, dumps, checker);
      else if (llvm::Error error =
                   checkCompilation(part->clone(), text, dumps, checker, own))
        return error;
    }
    return llvm::Error::success();
  }

  /// For a part with nothing to compare, on which a pass can still fail.
  void reportFailures(mlir::ModuleOp input, const SplitLog &dumps,
                      StepChecker &checker) {
    LogReader reader(*log, dumps, context);
    reader.startFrom(input);
    while (std::optional<LogStep> step = reader.next())
      if (auto *failure = std::get_if<StepFailure>(&step->result))
        return checker.fail(step->origin, std::move(*failure), Clock::now());
  }

  llvm::Error checkCompilation(OwningModule input, Stage::Text text,
                               const SplitLog &dumps, StepChecker &checker,
                               const StatedContract &contract) {
    contract.mark(*input);
    LogReader reader(*log, dumps, context);
    reader.startFrom(*input);
    const Stage first(std::move(input), std::move(text));
    checker.start(first);
    if (dumps.dumps.empty()) {
      StepOrigin origin;
      origin.pass = kUnknownPasses;
      checker.skip(origin, log->name +
                               ": note: the log shows nothing of one part of "
                               "--input; append the compiler's output to it");
    }
    return checkSteps(Stepper(first), reader, checker, contract);
  }

  /// Without a `stepper`, the first dump starts one.
  llvm::Error checkSteps(std::optional<Stepper> stepper, LogReader &reader,
                         StepChecker &checker, const StatedContract &contract) {
    auto amongLaterOps = [&] {
      OwningModule module = reader.amongLaterOps();
      if (module)
        contract.mark(*module);
      return module;
    };
    auto fitsOtherPart = [&](mlir::ModuleOp module, const std::string &entry) {
      const CheckSettings settings = contract.settings.onlyFor({entry});
      return llvm::any_of(otherParts, [&](mlir::ModuleOp other) {
        // It is an error if that part has no such entry point.
        const auto report = llvm::expectedToOptional(
            settings.compare(ModuleRef{other}, {module}));
        return report && holds(report->verdict());
      });
    };
    while (!checker.isOver()) {
      const Clock::time_point begun = Clock::now();
      std::optional<LogStep> step = reader.next();
      if (!step)
        break;
      if (auto *failure = std::get_if<StepFailure>(&step->result)) {
        checker.fail(step->origin, std::move(*failure), begun);
        continue;
      }
      if (auto *unreadable = std::get_if<UnreadableDump>(&step->result)) {
        checker.skip(step->origin, std::move(unreadable->message));
        continue;
      }
      const Stage stage(std::get<OwningModule>(std::move(step->result)), log);
      contract.mark(stage.module());
      if (step->isSourceUnknown) {
        if (!step->isInput)
          unchecked.push_back(step->origin.label());
        checker.start(stage, step->origin);
      } else if (llvm::Error error =
                     checker.check(step->origin, stage, begun,
                                   {amongLaterOps, fitsOtherPart})) {
        return error;
      }
      if (stepper)
        stepper->advance(stage);
      else
        stepper.emplace(stage);
    }
    return checker.finish();
  }

  CheckResult result;
  const Stage::Text log;
  const SplitLog whole;
  mlir::MLIRContext &context;
  const CheckRequest &request;
  /// The steps whose sources the log does not show.
  std::vector<std::string> unchecked;
  /// Those whose dumps may have been taken for the current part's.
  std::vector<mlir::ModuleOp> otherParts;
};

} // namespace

llvm::Expected<CheckResult> memproof::checkLog(SourceFile log,
                                               std::optional<LoadedFile> input,
                                               mlir::MLIRContext &context,
                                               const CheckRequest &request) {
  return LogChecker(std::move(log), context, request).run(std::move(input));
}
