// `memproof reduce`.
#include "reduce/Reduce.h"
#include "fuzz/campaign/Setup.h"
#include "reduce/Script.h"
#include "support/Terminal.h"
#include "tools/memproof/Options.h"
#include "tools/memproof/Process.h"

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::fuzz;
namespace cl = llvm::cl;
namespace json = llvm::json;

namespace {

const cl::sub inReduce(reduceCommand);
const cl::cat ours(category);

cl::list<std::string> paths(cl::Positional, cl::desc("KERNEL"), inReduce, ours);
cl::opt<std::string> output("o", cl::value_desc("file"),
                            cl::desc("Where the smallest kernel so far goes"),
                            inReduce, ours);
cl::opt<std::string> faultName("fault", cl::value_desc("name"),
                               cl::desc("Plant a fault; see 'list faults'"),
                               inReduce, ours);
cl::opt<std::string>
    script("test", cl::value_desc("command"),
           cl::desc("Gets a kernel's path, and exits with 0 if it still fails"),
           inReduce, ours);
cl::opt<double> duration("time", cl::value_desc("seconds"),
                         cl::desc("Stop after this long"), inReduce, ours);

} // namespace

/// Empty for --test.
static llvm::Expected<Subject> chosenSubject(bool checksTokens) {
  auto named = subjectOption();
  if (!named)
    return named.takeError();
  if (named->has_value() + isGiven(faultName) + isGiven(script) +
          checksTokens !=
      1)
    return makeError("reduce takes one of -p, --tool, --server, --fault, "
                     "--tokens and --test");
  if (checksTokens)
    return Subject{
        makeStep("its tokens", [](mlir::ModuleOp) { return mlir::success(); })};
  if (*named)
    return std::move((*named)->subject);
  if (isGiven(script)) {
    if (llvm::StringRef(script).trim().empty())
      return makeError("--test needs a command");
    return Subject();
  }
  return subjectNamed(SubjectKind::Fault, faultName, {});
}

static llvm::Expected<ReduceOptions> reduceOptions() {
  if (paths.size() != 1)
    return makeError("reduce takes one KERNEL");
  if (output.empty())
    return makeError("reduce needs -o FILE for the reduced kernel");
  if (isStandardOutput(output) && wantsJSON())
    return makeError("with --json, -o cannot be standard output");
  if (isGiven(duration) && !(duration > 0))
    return makeError("--time must be positive");
  ReduceOptions options;
  if (llvm::Error error = checkSettings().moveInto(options.check))
    return error;
  if (isGiven(duration))
    options.budget = Seconds(duration);
  return options;
}

static Result reportNoFailure(const NoFailure &result) {
  const bool isDecided = oracle::holds(result.verdict);
  std::string message =
      isDecided ? "the input does not fail" : "the input is not known to fail";
  if (isGiven(script))
    message += isDecided ? ": --test did not exit with 0" : "";
  else
    message += ": the verdict is " + toString(result.verdict).str();
  if (!result.reason.empty())
    message += " (" + result.reason + ")";
  llvm::errs() << "memproof: " << printable(message)
               << "; nothing was written\n";
  if (wantsJSON())
    printJSON(json::Object{{"fails", false}, {"reason", jsonText(message)}});
  return isDecided ? ExitCode::BadUsage : ExitCode::Undecided;
}

static void summarize(const ReducedKernel &result, llvm::StringRef pass,
                      size_t originalOps, Seconds elapsed) {
  const std::string kind = isGiven(script) ? "test" : result.kind;
  if (wantsJSON())
    return printJSON(json::Object{
        {"fails", true},
        {"stopped",
         result.stoppedEarly ? jsonText(*result.stoppedEarly) : nullptr},
        {"kind", kind},
        {"pass", jsonText(pass)},
        {"step", result.step},
        {"original_ops", originalOps},
        {"ops", result.ops},
        {"candidates", result.candidates},
        {"complete", !result.stoppedEarly},
        {"seconds", elapsed.count()},
        {"output", jsonText(output)},
        {"assumptions", json::Array(assumptions())}});
  (isStandardOutput(output) ? llvm::errs() : llvm::outs()) << llvm::formatv(
      "{0} in {1}: from {2} ops to {3} in {4:F1} s{5}: {6}\n", kind, pass,
      originalOps, result.ops, elapsed.count(),
      result.stoppedEarly ? " (" + *result.stoppedEarly + ")" : "",
      output.getValue());
}

Result tool::reduce() {
  llvm::Expected<ReduceOptions> options = reduceOptions();
  if (!options)
    return options.takeError();
  llvm::Expected<Subject> subject = chosenSubject(options->check.checksTokens);
  if (!subject)
    return subject.takeError();
  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  llvm::Expected<LoadedFile> kernel = load(paths.front(), *context);
  if (!kernel)
    return kernel.takeError();
  if (llvm::Error error = checkLimits(refOf(*kernel), options->check.limits))
    return error;

  catchInterruptions();
  Script judge(script, options->check.timeout);
  if (isGiven(script)) {
    if (llvm::Error error = judge.open())
      return error;
    llvm::Expected<bool> isAccepted = judge.accepts(*kernel->module);
    if (!isAccepted)
      return isAccepted.takeError();
    if (!*isAccepted)
      return reportNoFailure({});
    *subject = judge.asSubject();
    // The script's own timeout must come first: it means no, and not a hang.
    options->check.timeout *= 2;
  }

  const Clock::time_point start = Clock::now();
  // A stream cannot take a kernel back, so it only gets the last.
  const bool isStreamed = isStream(output);
  std::optional<std::string> writeError;
  options->isInterrupted = [&] { return isInterrupted() || writeError; };
  options->onProgress = [&](const ReducedKernel &best, llvm::StringRef cause) {
    if (!isStreamed)
      if (llvm::Error error = writeFile(output, best.text))
        writeError = llvm::toString(std::move(error));
    llvm::errs() << llvm::formatv("{0,6:F2} s {1,5} ops  {2}\n",
                                  Seconds(Clock::now() - start).count(),
                                  best.ops, cause);
  };
  const auto result = fuzz::reduce(*kernel->module, *subject, *options);
  if (writeError)
    return makeError(*writeError);
  if (const auto *none = std::get_if<NoFailure>(&result))
    return reportNoFailure(*none);
  const auto &reduced = std::get<ReducedKernel>(result);
  if (isStreamed)
    if (llvm::Error error = writeFile(output, reduced.text))
      return error;
  summarize(reduced, (*subject)[reduced.step].name, countOps(*kernel->module),
            Clock::now() - start);
  return ExitCode::Holds;
}
