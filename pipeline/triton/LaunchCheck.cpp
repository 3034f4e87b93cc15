#include "pipeline/triton/LaunchCheck.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::triton;

static CheckResult unsupported(const RecordedLaunch &launch,
                               const std::string &reason) {
  CheckResult result;
  result.report.functions.push_back(
      undecided(launch.kernel, Verdict::Unsupported, std::nullopt, reason));
  result.steps.emplace();
  return result;
}

/// A fault of a launch that the script may not really make is no refutation.
static void doubtArguments(const RecordedLaunch &launch, CheckResult &safety) {
  for (FunctionReport &function : safety.report.functions)
    if (function.counterexample && !launch.revealedBy.empty()) {
      function.verdict = Verdict::Unknown;
      function.reason = function.counterexample->notes.front();
      function.reason->text +=
          "; but the script has read a kernel's result with " +
          launch.revealedBy +
          "(), and kernels do not run, so these may not be its real arguments";
      function.counterexample.reset();
    }
}

static llvm::Error checkPasses(const RecordedLaunch &launch,
                               mlir::MLIRContext &context,
                               const CheckRequest &request,
                               CheckResult &result) {
  StepQueue checker(result, request.settings, request.steps);
  bool isCutShort = false;
  for (const RecordedLaunch::Form &form : launch.forms) {
    isCutShort = isOutOfTime();
    if (isCutShort || checker.isOver())
      break;
    const Clock::time_point begun = Clock::now();
    StepOrigin origin;
    origin.pass = form.pass;
    llvm::Expected<LoadedFile> file =
        loadFile({"<after " + form.pass + ">", form.generic}, context,
                 /*areAllDistinct=*/false);
    auto add = [&] {
      if (!file)
        return checker.skip(origin, llvm::toString(file.takeError()));
      const Stage stage(std::move(*file));
      return &form == &launch.forms.front()
                 ? checker.start(stage)
                 : checker.check(origin, stage, begun);
    };
    if (llvm::Error error = add())
      return error;
  }
  if (launch.stop && !isCutShort && !checker.isOver()) {
    StepOrigin origin;
    origin.pass = launch.stop->pass;
    if (llvm::Error error =
            checker.fail(origin, launch.stop->failure, Clock::now()))
      return error;
  }
  if (llvm::Error error = checker.finish(isCutShort))
    return error;
  return checker.flush();
}

llvm::Expected<LaunchResult> triton::checkLaunch(const RecordedLaunch &launch,
                                                 const CheckRequest &request) {
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<LoadedFile> alone =
      loadFile({"<kernel>", launch.alone}, *context, /*areAllDistinct=*/false);
  std::string obstacle = launch.unsupported;
  if (!alone)
    obstacle =
        "IR that memproof cannot parse: " + llvm::toString(alone.takeError());
  else if (launch.forms.empty() && launch.stop)
    obstacle = launch.stop->failure.message;
  if (!obstacle.empty())
    return LaunchResult{
        unsupported(launch, obstacle), unsupported(launch, obstacle), {}};

  LaunchResult result;
  std::vector<LoadedFile> files;
  files.push_back(std::move(*alone));
  if (llvm::Error error = checkFiles(std::move(files), nullptr, request)
                              .moveInto(result.safety))
    return error;
  doubtArguments(launch, result.safety);
  if (llvm::Error error = checkPasses(launch, *context, request, result.passes))
    return error;
  if (result.passes.verdict() == Verdict::Refuted && result.passes.steps)
    result.guiltyForm = result.passes.steps->size();
  result.safety.addUserSources();
  result.passes.addUserSources();
  return result;
}
