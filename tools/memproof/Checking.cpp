#include "tools/memproof/Checking.h"

#include "tools/memproof/Contract.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::oracle;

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
                            result.share(std::move(loaded->file)), begun))
        return error;
    } else {
      checker.fail(origin, std::get<StepFailure>(output), begun);
      const auto rest = llvm::drop_begin(subject, index + 1);
      if (!checker.isOver() && !rest.empty())
        result.report.remarks.push_back(
            "not run, as the step before gave no result: " +
            llvm::join(llvm::map_range(rest, std::mem_fn(&Step::name)), ", "));
      break;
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
    checker.start(std::move(files[0].module), result.share(files[0].file));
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
