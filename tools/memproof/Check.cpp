// `memproof check`.
#include "pipeline/checking/Handover.h"
#include "support/Terminal.h"
#include "tools/memproof/Kernels.h"
#include "tools/memproof/Known.h"
#include "tools/memproof/Options.h"

#include <map>

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::oracle;
namespace cl = llvm::cl;

namespace {

const cl::sub inCheck(checkCommand);
const cl::cat ours(category);

cl::list<std::string> paths(cl::Positional,
                            cl::desc("BEFORE AFTER | KERNEL | FOLDER"), inCheck,
                            ours);
cl::list<std::string>
    failOn("fail-on", cl::CommaSeparated, cl::value_desc("verdict"),
           cl::desc("The verdicts that fail; by default all but proved "
                    "and bounded"),
           inCheck, ours);
cl::opt<std::string>
    logPath("dump", cl::value_desc("log"),
            cl::desc("Check each step of a --mlir-print-ir-after-all log"),
            inCheck, ours);
cl::opt<std::string> inputPath("input", cl::value_desc("file"),
                               cl::desc("What the log's first pass ran on"),
                               inCheck, ours);
cl::opt<std::string> extractFolder(
    "extract", cl::value_desc("folder"),
    cl::desc("Write the guilty step's before.mlir and after.mlir, to reduce"),
    inCheck, ours);
cl::opt<unsigned> stepNumber("step", cl::value_desc("number"),
                             cl::desc("Extract this step instead"), inCheck,
                             ours);

} // namespace

static ExitCode exitCodeOf(const CheckResult &result, bool isKnown) {
  if (result.failure && !isKnown)
    return ExitCode::Fails;
  std::vector<Verdict> verdicts{isKnown ? verdictOfRest(result)
                                        : result.verdict()};
  for (const FunctionReport &function : result.report.functions)
    verdicts.push_back(function.verdict);
  // A step that was checked as one with the next fails only on request.
  if (result.steps && !failOn.empty())
    for (const StepReport &step : *result.steps)
      verdicts.push_back(step.verdict);
  if (isKnown)
    llvm::erase(verdicts, Verdict::Refuted);
  llvm::erase_if(verdicts, [](Verdict verdict) {
    return failOn.empty() ? holds(verdict)
                          : !llvm::is_contained(failOn, toString(verdict));
  });
  if (llvm::is_contained(verdicts, Verdict::Refuted))
    return ExitCode::Fails;
  return verdicts.empty() ? ExitCode::Holds : ExitCode::Undecided;
}

static llvm::Error checkUsage(bool hasSubject) {
  for (const std::string &name : failOn)
    if (!parseVerdict(name))
      return makeError("--fail-on: '" + name + "' is no verdict");
  if (isGiven(logPath) && (hasSubject || !paths.empty()))
    return makeError(
        "--dump takes no -p, --tool, --server or KERNEL; give what the "
        "first pass ran on with --input");
  if (!isGiven(logPath) && isGiven(inputPath))
    return makeError("--input goes with --dump");
  if (!isGiven(logPath) &&
      (paths.empty() || paths.size() > (hasSubject ? 1 : 2)))
    return makeError("check takes BEFORE and AFTER, or one KERNEL; with -p, "
                     "--tool or --server, "
                     "one KERNEL");
  if (llvm::count(paths, "-") > 1 || (logPath == "-" && inputPath == "-"))
    return makeError("only one file can be standard input");
  if (isGiven(extractFolder) &&
      (extractFolder.empty() || (!hasSubject && !isGiven(logPath))))
    return makeError(
        "--extract takes a folder, and --dump, -p, --tool or --server");
  if (isGiven(stepNumber) && !isGiven(extractFolder))
    return makeError("--step goes with --extract");
  return llvm::Error::success();
}

static llvm::Expected<CheckResult> checkGiven(const Subject *subject,
                                              mlir::MLIRContext &context,
                                              CheckRequest request) {
  StepOptions &steps = request.steps;
  if (isGiven(stepNumber))
    steps.keep = stepNumber;
  if (!wantsJSON() || isGiven(logPath))
    steps.onStep = [](const StepReport &step) {
      step.print(wantsJSON() ? llvm::errs() : llvm::outs());
      llvm::outs().flush();
    };
  if (!isGiven(logPath))
    return checkKernels(paths, subject, context, request);
  if (request.settings.checksTokens)
    return makeError("--tokens takes one kernel, and no log");
  llvm::Expected<SourceFile> log = readText(logPath);
  if (log)
    log = toGenericForm(std::move(*log));
  if (!log)
    return log.takeError();
  std::optional<LoadedFile> input;
  if (isGiven(inputPath))
    if (llvm::Error error = load(inputPath, context).moveInto(input))
      return error;
  return checkLog(std::move(*log), std::move(input), context, request);
}

static void printTotal(const CheckResult &result) {
  std::map<Verdict, size_t> counts;
  Seconds elapsed{};
  for (const StepReport &step : *result.steps) {
    ++counts[step.verdict];
    elapsed += step.elapsed;
  }
  llvm::outs() << "total: " << toString(result.verdict());
  if (result.verdict() == Verdict::Refuted)
    llvm::outs() << " at step " << result.steps->size() << ", "
                 << printable(result.failure ? result.steps->back().pass
                                             : *result.report.worst()->pass)
                 << ", where checking stopped";
  llvm::outs() << "; steps: " << (counts.empty() ? "none" : "");
  llvm::interleaveComma(counts, llvm::outs(), [](const auto &count) {
    llvm::outs() << count.second << " " << toString(count.first);
  });
  llvm::outs() << llvm::formatv(" ({0:F2} s)\n", elapsed.count());
}

static void present(const CheckResult &result,
                    const std::optional<Handover> &handover) {
  if (wantsJSON()) {
    llvm::json::Object object = result.toJSON();
    if (handover)
      object["extracted"] =
          llvm::json::Object{{"step", result.kept->number},
                             {"reduce", jsonText(handover->command)},
                             {"repeats", handover->caveat.empty()}};
    return printJSON(std::move(object));
  }
  result.printOutcome(llvm::outs());
  if (handover) {
    llvm::outs() << "step " << result.kept->number << " is in " << extractFolder
                 << "; to reduce it:\n  " << handover->command << "\n";
    if (!handover->caveat.empty())
      llvm::outs() << "note: " << handover->caveat << "\n";
  } else if (isGiven(extractFolder)) {
    llvm::outs() << "note: nothing was extracted; --step chooses a step\n";
  } else if (isGiven(logPath) && result.kept) {
    llvm::outs() << "note: --extract DIR writes this step out, to reduce it\n";
  }
  if (isGiven(logPath))
    printTotal(result);
}

static HandoverRequest handoverRequest(const std::optional<NamedSubject> &named,
                                       size_t step,
                                       const CheckSettings &settings) {
  HandoverRequest request{extractFolder, SubjectKind::Pipeline, assumptions(),
                          settings.timeout};
  if (named) {
    request.subjectKind = named->kind;
    request.prelude = named->subject[step - 1].prelude;
  }
  llvm::append_range(request.options, pluginOptions());
  if (settings.semantics.countsLeaks)
    request.options.emplace_back("--leaks");
  return request;
}

Result tool::check() {
  llvm::Expected<CheckRequest> request = checkRequest();
  if (!request)
    return request.takeError();
  auto subject = subjectOption();
  if (!subject)
    return subject.takeError();
  if (llvm::Error error = checkUsage(subject->has_value()))
    return error;
  if (llvm::Error error = enableDumps(request->settings))
    return error;
  if (llvm::Error error = jobsOption(1).moveInto(request->steps.jobs))
    return error;
  if (request->steps.jobs > 1 && request->settings.kernelLog)
    return makeError("--print-kernels takes one job, or they would be mixed");

  KnownRefutations known;
  if (llvm::Error error = known.load())
    return error;

  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<CheckResult> result =
      checkGiven(*subject ? &(*subject)->subject : nullptr, *context, *request);
  if (!result)
    return result.takeError();
  if (isGiven(stepNumber) && !result->kept)
    return makeError("--step: step " + llvm::Twine(stepNumber) +
                     " was not reached, or could not be read");
  std::optional<Handover> handover;
  if (isGiven(extractFolder) && result->kept)
    if (llvm::Error error =
            handOver(*result, handoverRequest(*subject, result->kept->number,
                                              request->settings))
                .moveInto(handover))
      return error;
  present(*result, handover);
  return exitCodeOf(*result, known.excuse(*result));
}
