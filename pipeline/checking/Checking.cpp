#include "pipeline/checking/Checking.h"

#include "ir/contract/Contract.h"
#include "ir/tile/TileOps.h"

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
  if (const std::optional<std::string> why =
          whyAllIdle(subject, kernel.module()))
    return makeError("nothing would be checked, since " + *why);
  StepQueue checker(result, settings, stepOptions);
  result.files.push_back(*kernel.text());
  if (llvm::Error error = checker.start(kernel))
    return error;
  auto nameOutput = [&](size_t index) {
    return subject.size() == 1
               ? "<output>"
               : "<output of step " + std::to_string(index + 1) + ">";
  };
  // By the number of the step that each is about.
  std::map<size_t, std::string> remarks;
  auto check = [&](const Transition &transition) -> llvm::Error {
    const Step &step = transition.step;
    StepOrigin origin;
    origin.pass = step.name;
    if (const Stage *after = transition.after()) {
      if (const auto why = step.whyIdle && !transition.isChange
                               ? step.whyIdle(after->module())
                               : std::nullopt)
        remarks[transition.index] = *why;
      result.files.push_back(*after->text());
      return checker.check(origin, *after, transition.begun);
    }
    if (const auto rest = llvm::drop_begin(subject, transition.index + 1);
        transition.failure()->isRefusal() && !rest.empty())
      remarks[transition.index] =
          "not run, as the step before gave no result: " +
          llvm::join(llvm::map_range(rest, std::mem_fn(&Step::name)), ", ");
    return checker.fail(origin, *transition.failure(), transition.begun);
  };
  bool isCutShort = false;
  auto visit = [&](const Transition &transition) -> llvm::Expected<Next> {
    isCutShort = isOutOfTime();
    if (isCutShort)
      return Next::Stop;
    if (llvm::Error error = check(transition))
      return error;
    // One job runs no pass after the guilty one.
    if (stepOptions.jobs == 1)
      if (llvm::Error error = checker.flush())
        return error;
    return checker.isOver() ? Next::Stop : Next::Continue;
  };
  if (llvm::Error error = Stepper(kernel).run(
          subject, runIsolated(subject, settings.timeout, nameOutput), visit))
    return error;
  if (llvm::Error error = checker.finish(isCutShort))
    return error;
  if (llvm::Error error = checker.flush())
    return error;
  for (const auto &[index, remark] : remarks)
    if (index < result.steps->size())
      result.report.remarks.push_back(remark);
  return llvm::Error::success();
}

/// `before` may be missing.
static llvm::Error checkPair(CheckResult &result,
                             const std::optional<Stage> &before,
                             const Stage &after, const CheckSettings &settings,
                             unsigned jobs) {
  Comparer comparer(settings, jobs);
  auto check = [&](auto names, auto onReport) -> llvm::Error {
    for (const std::string &name : names)
      comparer.expect({before, after, name});
    for (const std::string &name : names) {
      llvm::Expected<FunctionReport> report =
          comparer.take({before, after, name});
      if (!report)
        return report.takeError();
      onReport(std::move(*report));
    }
    result.hasDied = comparer.hasDied();
    return llvm::Error::success();
  };
  return reportOn(before ? &before->outline() : nullptr, after.outline(),
                  settings.limits, check)
      .moveInto(result.report);
}

static llvm::Error checkHasTokens(llvm::ArrayRef<LoadedFile> files,
                                  const Subject *subject) {
  if (subject || files.size() != 1)
    return makeError("--tokens takes one kernel, and no passes");
  // An entry with no access, or with no translation, has to get its verdict
  // too.
  bool hasTokens = false, hasKernel = false, hasAccess = false;
  files.front().module.get().walk([&](mlir::Operation *op) {
    auto access = mlir::dyn_cast<tile::AccessOpInterface>(op);
    hasTokens |= access && access.getDone();
    hasAccess |= access != nullptr;
    hasKernel |= op->hasAttr(tile::kKernelAttr);
  });
  hasTokens |= hasKernel && !hasAccess;
  return hasTokens ? llvm::Error::success()
                   : makeError("--tokens would check nothing, since '" +
                               files.front().file.name + "' has no tokens");
}

llvm::Expected<CheckResult> memproof::checkFiles(std::vector<LoadedFile> files,
                                                 const Subject *subject,
                                                 const CheckRequest &request) {
  if (request.settings.checksTokens)
    if (llvm::Error error = checkHasTokens(files, subject))
      return error;
  const auto modules = llvm::map_to_vector(files, refOf);
  llvm::Expected<StatedContract> contract =
      applyContract(request.contract, request.settings, modules);
  if (!contract)
    return contract.takeError();
  const CheckSettings &settings = contract->settings;
  CheckResult result;
  result.assumptions = request.assumptions;
  if (llvm::Error error = checkLimits(modules[0], settings.limits))
    return error;
  if (subject) {
    if (llvm::Error error = checkSubject(result, Stage(std::move(files[0])),
                                         *subject, settings, request.steps))
      return error;
    return result;
  }
  for (const LoadedFile &file : files)
    result.files.push_back(file.file);
  result.sources = result.files;
  std::optional<Stage> before;
  if (files.size() == 2)
    before.emplace(std::move(files.front()));
  else if (settings.checksTokens)
    before.emplace(
        LoadedFile{files.front().file, files.front().module->clone()});
  if (llvm::Error error =
          checkPair(result, before, Stage(std::move(files.back())), settings,
                    request.steps.jobs))
    return error;
  return result;
}
