#include "pipeline/checking/Checking.h"

#include "ir/contract/Contract.h"

using namespace memproof;
using namespace memproof::oracle;

using Next = Stepper::Next;

llvm::Expected<LoadedFile> memproof::loadFile(SourceFile file,
                                              mlir::MLIRContext &context,
                                              bool areAllDistinct) {
  llvm::Expected<OwningModule> module =
      parseModule(file, context, llvm::errs());
  if (!module)
    return module.takeError();
  if (areAllDistinct)
    markArgumentsDistinct(**module);
  return LoadedFile{std::move(file), std::move(*module)};
}

static llvm::Error checkSubject(CheckResult &result, const Stage &kernel,
                                const Subject &subject,
                                const CheckSettings &settings,
                                const StepOptions &stepOptions) {
  StepChecker checker(result, settings, stepOptions);
  result.files.push_back(*kernel.text());
  checker.start(kernel);
  auto nameOutput = [&](size_t index) {
    return subject.size() == 1
               ? "<output>"
               : "<output of step " + std::to_string(index + 1) + ">";
  };
  auto visit = [&](const Transition &transition) -> llvm::Expected<Next> {
    StepOrigin origin;
    origin.pass = transition.step.name;
    if (const Stage *after = transition.after()) {
      result.files.push_back(*after->text());
      if (llvm::Error error = checker.check(origin, *after, transition.begun))
        return error;
      return checker.isOver() ? Next::Stop : Next::Continue;
    }
    checker.fail(origin, *transition.failure(), transition.begun);
    const auto rest = llvm::drop_begin(subject, transition.index + 1);
    if (!checker.isOver() && !rest.empty())
      result.report.remarks.push_back(
          "not run, as the step before gave no result: " +
          llvm::join(llvm::map_range(rest, std::mem_fn(&Step::name)), ", "));
    return Next::Stop;
  };
  if (llvm::Error error = Stepper(kernel).run(
          subject, runIsolated(settings.timeout, nameOutput), visit))
    return error;
  return checker.finish();
}

llvm::Expected<CheckResult> memproof::checkFiles(std::vector<LoadedFile> files,
                                                 const Subject *subject,
                                                 const CheckRequest &request) {
  const auto modules = llvm::map_to_vector(files, refOf);
  llvm::Expected<StatedContract> contract =
      applyContract(request.contract, request.settings, modules);
  if (!contract)
    return contract.takeError();
  const CheckSettings &settings = contract->settings;
  CheckResult result;
  result.assumptions = request.assumptions;
  if (subject) {
    if (llvm::Error error = checkLimits(modules[0], settings.limits))
      return error;
    if (llvm::Error error = checkSubject(result, Stage(std::move(files[0])),
                                         *subject, settings, request.steps))
      return error;
    return result;
  }
  for (const LoadedFile &file : files)
    result.files.push_back(file.file);
  result.sources = result.files;
  if (llvm::Error error =
          settings
              .compare(files.size() == 2 ? std::optional(modules[0])
                                         : std::nullopt,
                       modules.back())
              .moveInto(result.report))
    return error;
  return result;
}
