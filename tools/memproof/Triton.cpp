// `memproof triton`.
#include "oracle/check/Report.h"
#include "report/TritonFinding.h"
#include "support/Terminal.h"
#include "tools/memproof/Known.h"
#include "tools/memproof/Options.h"

#include <unistd.h>

using namespace memproof;
using namespace memproof::tool;
using namespace memproof::oracle;
using triton::LaunchResult;
using triton::RecordedLaunch;
namespace cl = llvm::cl;
namespace json = llvm::json;

namespace {

const cl::sub inTriton(tritonCommand);
const cl::cat ours(category);

cl::list<std::string> words(cl::Positional, cl::desc("SCRIPT [-- ARGS]"),
                            inTriton, ours);
cl::opt<std::string> outFolder("out", cl::value_desc("folder"),
                               cl::desc("Write a finding for each guilty pass"),
                               inTriton, ours);
cl::opt<std::string>
    served("serve", cl::value_desc("passes"),
           cl::desc("Run these passes of Triton's as a server, for --server"),
           inTriton, ours);
cl::opt<std::string> servedOptions(
    "options", cl::value_desc("json"),
    cl::desc("For --serve: Triton's options, such as {\"num_stages\": 2}"),
    cl::init("{}"), inTriton, ours);

class Session {
public:
  Session(CheckRequest request, std::string target)
      : request(std::move(request)), target(std::move(target)) {}

  llvm::Error start() { return known.load(); }

  llvm::Error add(const RecordedLaunch &launch) {
    llvm::raw_ostream &out = wantsJSON() ? llvm::errs() : llvm::outs();
    out << printable(launch.kernel)
        << llvm::formatv("[{0}]", llvm::make_range(launch.grid.begin(),
                                                   launch.grid.end()))
        << (launch.options.empty() ? "" : " with " + printable(launch.options))
        << "\n";
    out.flush();
    llvm::Expected<LaunchResult> result = triton::checkLaunch(launch, request);
    if (!result)
      return result.takeError();
    ++counts[result->verdict()];
    launches.push_back(toJSON(launch, *result));
    if (!wantsJSON())
      print(launch, *result);
    for (const CheckResult *part : {&result->safety, &result->passes})
      failing = std::max(failing, known.excuse(*part) ? verdictOfRest(*part)
                                                      : part->verdict());
    if (!isGiven(outFolder) || !result->guiltyForm)
      return llvm::Error::success();
    const std::string folder =
        llvm::formatv("{0}/launch-{1}", outFolder, launches.size());
    if (llvm::Error error = triton::writeFinding(
            launch, *result,
            {pythonDriver(), target, folder, request.settings}))
      return error;
    printNote(out, {{}, "the finding is in " + folder}, /*isError=*/false, {});
    return llvm::Error::success();
  }

  /// `gap` says why launches may be missing, if they may.
  Result finish(const std::string &gap) {
    if (launches.empty())
      return makeError("the script launched no Triton kernel" +
                       (gap.empty() ? "" : "; " + gap));
    if (!gap.empty())
      failing = std::max(failing, Verdict::Unknown);
    const Verdict verdict = std::max(counts.rbegin()->first, failing);
    if (wantsJSON()) {
      json::Object object{{"verdict", toString(verdict)},
                          {"launches", std::move(launches)}};
      if (!gap.empty())
        object["script_error"] = jsonText(gap);
      printJSON(std::move(object));
    } else {
      if (!gap.empty())
        printNote(llvm::outs(), {{}, gap}, /*isError=*/false, {});
      printNote(
          llvm::outs(),
          {{}, "Triton's lowering to LLVM, and what follows, is not checked"},
          /*isError=*/false, {});
      llvm::outs() << "total: " << toString(verdict)
                   << "; launches: " << describe(counts) << "\n";
    }
    if (failing == Verdict::Refuted)
      return ExitCode::Fails;
    return holds(failing) ? ExitCode::Holds : ExitCode::Undecided;
  }

private:
  using Counts = std::map<Verdict, size_t>;

  static std::string describe(const Counts &counts) {
    return llvm::join(llvm::map_range(counts,
                                      [](const auto &count) {
                                        return llvm::formatv(
                                                   "{0} {1}", count.second,
                                                   toString(count.first))
                                            .str();
                                      }),
                      ", ");
  }

  static void print(const RecordedLaunch &launch, const LaunchResult &result) {
    llvm::raw_ostream &out = llvm::outs();
    out << "alone: ";
    result.safety.printOutcome(out);
    if (launch.forms.empty() || !result.passes.steps)
      return;
    Counts steps;
    Seconds elapsed{};
    for (const StepReport &step : *result.passes.steps) {
      ++steps[step.verdict];
      elapsed += step.elapsed;
      if (step.verdict != Verdict::Proved)
        step.print(out);
    }
    out << llvm::formatv("passes ({0}; {1:F2} s): ", describe(steps),
                         elapsed.count());
    result.passes.printOutcome(out);
    out << "\n";
    out.flush();
  }

  static json::Object toJSON(const RecordedLaunch &launch,
                             const LaunchResult &result) {
    json::Object object = result.passes.toJSON();
    object["kernel"] = jsonText(launch.kernel);
    object["grid"] = launch.grid;
    object["options"] = jsonText(launch.options);
    object["verdict"] = toString(result.verdict());
    const FunctionReport *alone = result.safety.report.worst();
    object["safety"] =
        alone ? json::Value(*alone)
              : json::Object{{"verdict", toString(Verdict::Unsupported)}};
    return object;
  }

  CheckRequest request;
  std::string target;
  json::Array launches;
  Counts counts;
  KnownRefutations known;
  /// The worst verdict, leaving out the refutations that are known.
  Verdict failing = Verdict::Proved;
};

} // namespace

/// Returns only if it cannot.
static llvm::Error becomeServer(const std::string &target) {
  if (!words.empty())
    return makeError("--serve takes no script");
  if (llvm::Error error = refuseOptionsBut(
          {"serve", "options", "target", "python"}, "--serve checks nothing"))
    return error;
  if (const auto options = llvm::expectedToOptional(json::parse(servedOptions));
      !options || !options->getAsObject())
    return makeError("--options takes an object of JSON; got '" +
                     servedOptions + "'");
  const std::string command =
      triton::serverCommand(pythonDriver(), target, served, servedOptions);
  ::execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
  return llvm::createFileError("/bin/sh", llvm::errnoAsErrorCode());
}

Result tool::checkTriton() {
  llvm::Expected<CheckRequest> request = checkRequest();
  if (!request)
    return request.takeError();
  std::string target;
  if (llvm::Error error = tritonTarget().moveInto(target))
    return error;
  if (isGiven(served))
    return becomeServer(target);
  if (isGiven(servedOptions))
    return makeError("--options goes with --serve");
  if (words.empty())
    return makeError(
        "triton takes a Python script, and its arguments after --");
  if (llvm::Error error = readFile(words.front()).takeError())
    return error;
  if (llvm::Error error = jobsOption(1).moveInto(request->steps.jobs))
    return error;
  Session session(std::move(*request), target);
  if (llvm::Error error = session.start())
    return error;
  llvm::Expected<std::string> gap = triton::runScript(
      pythonDriver(), words.front(),
      llvm::ArrayRef<std::string>(words).drop_front(), target,
      [&](const RecordedLaunch &launch) { return session.add(launch); });
  if (!gap)
    return gap.takeError();
  return session.finish(*gap);
}
