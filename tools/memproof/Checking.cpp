#include "tools/memproof/Checking.h"

#include "tools/memproof/Contract.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::oracle;

static StepChecker::Text share(CheckResult &result, SourceFile file) {
  result.files.push_back(file);
  return std::make_shared<const SourceFile>(std::move(file));
}

static llvm::Error checkSubject(CheckResult &result, StepChecker &checker,
                                const Subject &subject, Seconds timeout) {
  for (auto [index, step] : llvm::enumerate(subject)) {
    const Clock::time_point begun = Clock::now();
    StepOrigin origin;
    origin.pass = step.name;
    auto output = applyIsolated(step, checker.latestModule(), timeout * 1.1,
                                subject.size() == 1
                                    ? "<output>"
                                    : "<output of step " +
                                          std::to_string(index + 1) + ">");
    if (auto *loaded = std::get_if<LoadedFile>(&output)) {
      if (llvm::Error error =
              checker.check(origin, std::move(loaded->module),
                            share(result, std::move(loaded->file)), begun))
        return error;
    } else {
      checker.fail(origin, std::get<StepFailure>(output), begun);
    }
    if (checker.isOver())
      break;
  }
  return checker.finish();
}

llvm::Expected<CheckResult> tool::checkFiles(std::vector<LoadedFile> files,
                                             const Subject *subject,
                                             const CheckOptions &options,
                                             const StepOptions &stepOptions) {
  const auto modules = llvm::map_to_vector(files, refOf);
  llvm::Expected<StatedContract> contract = applyContract(modules);
  if (!contract)
    return contract.takeError();
  CheckResult result;
  if (subject) {
    if (llvm::Error error = checkLimits(modules[0], contract->limits))
      return error;
    StepChecker checker(result, options, stepOptions, contract->limits);
    checker.start(std::move(files[0].module), share(result, files[0].file));
    if (llvm::Error error =
            checkSubject(result, checker, *subject, options.timeout))
      return error;
    return result;
  }
  for (const LoadedFile &file : files)
    result.files.push_back(file.file);
  result.sources = result.files;
  if (llvm::Error error =
          checkModules(files.size() == 2 ? std::optional(modules[0])
                                         : std::nullopt,
                       modules.back(), options, contract->limits)
              .moveInto(result.report))
    return error;
  return result;
}

/// Without --input, arguments are named as in the first dump that has the entry
/// points, which at function scope need not be the first of all.
static llvm::Expected<StatedContract> contractOf(const SourceFile &log,
                                                 mlir::MLIRContext &context) {
  LogReader reader(log, context);
  std::optional<std::string> problem;
  while (std::optional<LogStep> step = reader.next()) {
    const auto *module = std::get_if<OwningModule>(&step->result);
    if (!module)
      continue;
    const ModuleRef ref{**module, &log};
    llvm::Expected<StatedContract> contract = applyContract(ref);
    llvm::Error error =
        contract ? checkLimits(ref, contract->limits) : contract.takeError();
    if (!error)
      return contract;
    problem = llvm::toString(std::move(error));
    if (!step->origin.isPartial)
      break;
  }
  if (problem)
    return makeError(*problem);
  return StatedContract();
}

static llvm::Error checkDumps(CheckResult &result, StepChecker &checker,
                              LogReader &reader, const StepChecker::Text &log,
                              const StatedContract &contract) {
  std::vector<std::string> unchecked;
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
    auto &module = std::get<OwningModule>(step->result);
    contract.mark(*module);
    if (step->isFirstSight) {
      if (!step->isInput)
        unchecked.push_back(step->origin.label());
      checker.start(std::move(module), log);
    } else if (llvm::Error error =
                   checker.check(step->origin, std::move(module), log, begun)) {
      return error;
    }
  }
  if (!unchecked.empty())
    result.report.remarks.push_back(
        "not checked, as the log does not show what it ran on (--input): " +
        llvm::join(unchecked, ", "));
  return checker.finish();
}

llvm::Expected<CheckResult> tool::checkLog(SourceFile file,
                                           std::optional<LoadedFile> input,
                                           mlir::MLIRContext &context,
                                           const CheckOptions &options,
                                           const StepOptions &stepOptions) {
  CheckResult result;
  const StepChecker::Text log = share(result, std::move(file));
  LogReader reader(*log, context);
  if (!reader.hasDumps())
    return makeError("'" + log->name +
                     "' has no line '// -----// IR Dump After ...'; run the "
                     "compiler with --mlir-print-ir-after-all, and keep its "
                     "standard error");
  llvm::Expected<StatedContract> contract =
      input ? applyContract(refOf(*input)) : contractOf(*log, context);
  if (!contract)
    return contract.takeError();
  StepChecker checker(result, options, stepOptions, contract->limits);
  if (input) {
    if (llvm::Error error = checkLimits(refOf(*input), contract->limits))
      return error;
    reader.startFrom(*input->module);
    checker.start(std::move(input->module),
                  share(result, std::move(input->file)));
  }
  if (llvm::Error error = checkDumps(result, checker, reader, log, *contract))
    return error;
  if (result.steps->empty())
    return makeError("'" + log->name +
                     "' shows nothing twice, so there is no step to check; "
                     "give the compiler's input with --input");
  if (reader.ignoredLines() > 0)
    result.report.remarks.push_back(llvm::formatv(
        "lines of the log outside all dumps: {0}", reader.ignoredLines()));
  return result;
}
