// `memproof check --dump`: a log is one compilation, or one for each part of a
// split input.
#include "pipeline/checking/Checking.h"

#include "pipeline/logs/Parts.h"
#include "pipeline/logs/Prefixes.h"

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
    if (result.steps->empty() && !result.isCutShort)
      return makeError("'" + log->name + "' has no step to check: " +
                       (input ? "it shows no pass on an entry point of --input"
                              : "it shows nothing twice; give the compiler's "
                                "input with --input"));
    if (!result.uncheckedSteps.empty())
      result.report.remarks.push_back(
          "not checked, as the log does not show what it ran on (--input): " +
          llvm::join(result.uncheckedSteps, ", "));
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
      if (const InputLimits &limits = request.settings.limits;
          problem && step->origin.isPartial &&
          chosenEntryPoints(**module, limits).empty())
        continue;
      llvm::Expected<StatedContract> contract =
          contractOf({reader.wholeModule(), log.get()});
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

  /// One run of the compiler.
  struct Compilation {
    LogReader reader;
    StatedContract contract;
    /// What it ran on, if that is known.
    std::optional<Stage> input = {};
    llvm::StringMap<std::string> shownNames = {};
    /// None of its entry points is selected, but a pass can still fail on it.
    bool isLeftOut = false;
    std::optional<Stepper> stepper = {};

    void startFrom(OwningModule module, Stage::Text text) {
      contract.mark(*module);
      reader.startFrom(*module);
      input.emplace(std::move(module), std::move(text));
    }

    void advance(const Stage &stage, bool isPartial) {
      if (!stepper)
        stepper.emplace(stage);
      else if (isPartial)
        stepper->advancePart(stage);
      else
        stepper->advance(stage);
    }
  };

  Compilation &addCompilation(const SplitLog &dumps, StatedContract contract) {
    Compilation &added = compilations.emplace_back(
        LogReader(*log, dumps, context), std::move(contract));
    if (compilations.size() > 1)
      compilations.end()[-2].reader.precede(added.reader);
    return added;
  }

  llvm::Error checkAlone() {
    llvm::Expected<StatedContract> contract = contractOfDumps();
    if (!contract)
      return contract.takeError();
    addCompilation(whole, *contract);
    return checkAll(contract->settings);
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
    addCompilation(whole, *contract)
        .startFrom(std::move(input.module), result.share(input.file));
    return checkAll(contract->settings);
  }

  static std::vector<std::string> entryNamesOf(mlir::ModuleOp module) {
    std::vector<std::string> names;
    for (const auto &[name, function] : nameEntries(module))
      names.push_back(name);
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
    const bool countsAreSure = showsEveryPass(whole, parts);
    for (auto [part, dumps] : llvm::zip(parts, logs)) {
      contract->mark(*part);
      Compilation &compilation = addCompilation(dumps, *contract);
      std::vector<std::string> chosen;
      for (const std::string &name : entryNamesOf(*part)) {
        if (shownNames.empty())
          break;
        if (contract->settings.limits.selects(shownNames.front()))
          chosen.push_back(name);
        compilation.shownNames[name] = shownNames.consume_front();
      }
      compilation.isLeftOut = chosen.empty();
      if (auto &own = compilation.contract.settings.limits.entries;
          !own.empty())
        own = chosen;
      compilation.startFrom(part->clone(), text);
    }
    if (!countsAreSure)
      uncertainParts = std::move(parts);
    return checkAll(contract->settings);
  }

  Stage stageOf(OwningModule module, const Compilation &compilation) const {
    compilation.contract.mark(*module);
    return Stage(std::move(module), log);
  }

  OtherReadings otherReadings(const LogStep &step, size_t part) {
    Compilation &compilation = compilations[part];
    auto amongLaterOps = [&, dump = step.dump]() -> FormPtr {
      OwningModule module = compilation.reader.amongLaterOps(dump);
      if (!module)
        return nullptr;
      return FormReader(compilation.contract.settings)
          .describe(stageOf(std::move(module), compilation),
                    /*isPartial=*/true);
    };
    auto fitsOtherPart = [&, part](mlir::ModuleOp module,
                                   const std::string &entry) {
      const CheckSettings settings =
          compilation.contract.settings.onlyFor({entry});
      return llvm::any_of(uncertainParts, [&](const OwningModule &other) {
        if (&other == &uncertainParts[part])
          return false;
        // It is an error if that part has no such entry point.
        const auto report = llvm::expectedToOptional(
            settings.compare(ModuleRef{*other}, {module}));
        // One that could not be tried in time may fit.
        return report && (holds(report->verdict()) || isOutOfTime());
      });
    };
    return {amongLaterOps, fitsOtherPart};
  }

  llvm::Error checkStep(LogStep step, Clock::time_point begun, size_t part,
                        StepQueue &checker) {
    Compilation &compilation = compilations[part];
    if (compilation.isLeftOut &&
        !std::holds_alternative<StepFailure>(step.result))
      return llvm::Error::success();
    if (auto *unreadable = std::get_if<UnreadableDump>(&step.result))
      return checker.skip(step.origin, std::move(unreadable->message));
    if (auto *failure = std::get_if<StepFailure>(&step.result)) {
      // To extract the step takes all that the pass may have run on.
      if (mlir::ModuleOp whole = compilation.reader.wholeModule();
          whole && !compilation.isLeftOut &&
          (!failure->isRefusal() || request.steps.keep)) {
        const Stage stage = stageOf(whole.clone(), compilation);
        if (llvm::Error error = checker.start(stage))
          return error;
        compilation.advance(stage, /*isPartial=*/false);
      }
      return checker.fail(step.origin, std::move(*failure), begun);
    }
    const Stage stage =
        stageOf(std::get<OwningModule>(std::move(step.result)), compilation);
    llvm::Error error = step.isSourceUnknown
                            ? checker.start(stage, step.origin)
                            : checker.check(step.origin, stage, begun,
                                            otherReadings(step, part));
    compilation.advance(stage, step.origin.isPartial);
    return error;
  }

  llvm::Error begin(Compilation &compilation, StepQueue &checker) const {
    checker.beginKernel(compilation.contract.settings.limits.entries,
                        compilation.shownNames);
    if (!compilation.input || compilation.isLeftOut)
      return llvm::Error::success();
    compilation.advance(*compilation.input, /*isPartial=*/false);
    if (llvm::Error error = checker.start(*compilation.input))
      return error;
    if (!compilation.reader.isEmpty())
      return llvm::Error::success();
    StepOrigin origin;
    origin.pass = kUnknownPasses;
    return checker.skip(
        origin, log->name + ": note: the log shows nothing of one part of "
                            "--input; append the compiler's output to it");
  }

  llvm::Error checkAll(const CheckSettings &settings) {
    StepQueue checker(result, settings, request.steps);
    bool isCutShort = false;
    for (auto [part, compilation] : llvm::enumerate(compilations)) {
      if (checker.isOver() || isCutShort)
        break;
      if (llvm::Error error = begin(compilation, checker))
        return error;
      while (!checker.isOver()) {
        const Clock::time_point begun = Clock::now();
        std::optional<LogStep> step = compilation.reader.next();
        isCutShort = step && isOutOfTime();
        if (!step || isCutShort)
          break;
        if (llvm::Error error =
                checkStep(std::move(*step), begun, part, checker))
          return error;
      }
      if (llvm::Error error = checker.finish(isCutShort))
        return error;
    }
    return checker.flush();
  }

  CheckResult result;
  const Stage::Text log;
  const SplitLog whole;
  mlir::MLIRContext &context;
  const CheckRequest &request;
  std::deque<Compilation> compilations;
  /// The parts of the input, if a dump of one may have been taken for
  /// another's.
  std::vector<OwningModule> uncertainParts;
};

} // namespace

llvm::Expected<CheckResult> memproof::checkLog(SourceFile log,
                                               std::optional<LoadedFile> input,
                                               mlir::MLIRContext &context,
                                               const CheckRequest &request) {
  if (llvm::Error error = removeDecoration(log))
    return error;
  return LogChecker(std::move(log), context, request).run(std::move(input));
}
