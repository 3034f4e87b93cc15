// `memproof check`.
#include "tools/memproof/Checking.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::oracle;
namespace cl = llvm::cl;

namespace {

const cl::sub inCheck(checkCommand);
const cl::cat ours(category);

cl::list<std::string> paths(cl::Positional, cl::desc("BEFORE AFTER | KERNEL"),
                            inCheck, ours);
cl::list<std::string>
    failOn("fail-on", cl::CommaSeparated, cl::value_desc("verdict"),
           cl::desc("The verdicts that fail; by default all but proved "
                    "and bounded"),
           inCheck, ours);

} // namespace

static ExitCode exitCodeOf(const CheckResult &result) {
  if (result.failure)
    return ExitCode::Fails;
  std::vector<Verdict> verdicts{result.verdict()};
  for (const FunctionReport &function : result.report.functions)
    verdicts.push_back(function.verdict);
  if (result.steps)
    for (const StepReport &step : *result.steps)
      verdicts.push_back(step.verdict);
  llvm::erase_if(verdicts, [](Verdict verdict) {
    return failOn.empty() ? holds(verdict)
                          : !llvm::is_contained(failOn, toString(verdict));
  });
  if (llvm::is_contained(verdicts, Verdict::Refuted))
    return ExitCode::Fails;
  return verdicts.empty() ? ExitCode::Holds : ExitCode::Undecided;
}

Result tool::check() {
  llvm::Expected<CheckOptions> options = checkOptions();
  if (!options)
    return options.takeError();
  for (const std::string &name : failOn)
    if (!parseVerdict(name))
      return makeError("--fail-on: '" + name + "' is no verdict");
  auto subject = subjectOption();
  if (!subject)
    return subject.takeError();
  if (paths.empty() || paths.size() > (*subject ? 1 : 2))
    return makeError(
        "check takes BEFORE and AFTER, or one KERNEL; with -p or --tool, "
        "one KERNEL");
  if (llvm::count(paths, "-") > 1)
    return makeError("only one file can be standard input");
  if (llvm::Error error = enableDumps(*options))
    return error;

  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<LoadedFile> files;
  for (const std::string &path : paths)
    if (llvm::Error error = load(path, *context).moveInto(files.emplace_back()))
      return error;
  llvm::Expected<CheckResult> result = checkFiles(
      std::move(files), *subject ? &(*subject)->subject : nullptr, *options);
  if (!result)
    return result.takeError();
  wantsJSON() ? printJSON(result->toJSON()) : result->print(llvm::outs());
  return exitCodeOf(*result);
}
