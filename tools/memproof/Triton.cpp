// `memproof triton`.
#include "oracle/check/Report.h"
#include "pipeline/triton/LaunchCheck.h"
#include "support/Terminal.h"
#include "tools/memproof/Options.h"

#include "llvm/Support/FileSystem.h"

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
cl::opt<std::string> target("target", cl::value_desc("gpu"),
                            cl::desc("sm80 (default), sm90 or gfx942"),
                            cl::init("sm80"), inTriton, ours);
cl::opt<std::string> outFolder("out", cl::value_desc("folder"),
                               cl::desc("Write the IR around each guilty pass"),
                               inTriton, ours);

class Session {
public:
  explicit Session(CheckRequest request) : request(std::move(request)) {}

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
    return isGiven(outFolder) && result->guiltyForm
               ? extract(launch, *result->guiltyForm)
               : llvm::Error::success();
  }

  /// `raised` says why the script ended early, if it did.
  Result finish(const std::string &raised) {
    if (launches.empty())
      return makeError(raised.empty()
                           ? "the script launched no Triton kernel"
                           : "the script ended before it launched a kernel: " +
                                 raised);
    const Verdict verdict =
        std::max(counts.rbegin()->first,
                 raised.empty() ? Verdict::Proved : Verdict::Unknown);
    const std::string note = "the script ended early, so later launches were "
                             "not checked. Its kernels do not run, "
                             "so it may have failed on their results: " +
                             raised;
    if (wantsJSON()) {
      json::Object object{{"verdict", toString(verdict)},
                          {"launches", std::move(launches)}};
      if (!raised.empty())
        object["script_error"] = jsonText(raised);
      printJSON(std::move(object));
    } else {
      if (!raised.empty())
        printNote(llvm::outs(), {{}, note}, /*isError=*/false, {});
      printNote(
          llvm::outs(),
          {{}, "Triton's lowering to LLVM, and what follows, is not checked"},
          /*isError=*/false, {});
      llvm::outs() << "total: " << toString(verdict)
                   << "; launches: " << describe(counts) << "\n";
    }
    if (verdict == Verdict::Refuted)
      return ExitCode::Fails;
    return holds(verdict) ? ExitCode::Holds : ExitCode::Undecided;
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

  llvm::Error extract(const RecordedLaunch &launch, size_t guilty) const {
    std::vector<SourceFile> files;
    for (const auto &[name, index] :
         {std::pair("before", guilty - 1), std::pair("after", guilty)}) {
      if (index >= launch.forms.size())
        continue;
      const RecordedLaunch::Form &form = launch.forms[index];
      const bool isOnGpu = llvm::StringRef(form.text).contains("ttg.num-warps");
      files.push_back(
          {name + std::string(isOnGpu ? ".ttgir" : ".ttir"), form.text});
      files.push_back({name + std::string(".mlir"), form.generic});
    }
    const std::string folder =
        llvm::formatv("{0}/launch-{1}", outFolder, launches.size());
    if (const std::error_code error = llvm::sys::fs::create_directories(folder))
      return llvm::createFileError(folder, error);
    for (const SourceFile &file : files)
      if (llvm::Error error = writeFile(folder + "/" + file.name, file.text))
        return error;
    printNote(wantsJSON() ? llvm::errs() : llvm::outs(),
              {{}, "the IR around that pass is in " + folder},
              /*isError=*/false, {});
    return llvm::Error::success();
  }

  CheckRequest request;
  json::Array launches;
  Counts counts;
};

} // namespace

Result tool::checkTriton() {
  llvm::Expected<CheckRequest> request = checkRequest();
  if (!request)
    return request.takeError();
  if (words.empty())
    return makeError(
        "triton takes a Python script, and its arguments after --");
  if (!llvm::is_contained({"sm80", "sm90", "gfx942"}, llvm::StringRef(target)))
    return makeError("--target takes sm80, sm90 or gfx942; got '" + target +
                     "'");
  if (llvm::Error error = readFile(words.front()).takeError())
    return error;
  if (llvm::Error error = jobsOption(1).moveInto(request->steps.jobs))
    return error;
  Session session(std::move(*request));
  llvm::Expected<std::string> raised = triton::runScript(
      tritonDriver(), words.front(),
      llvm::ArrayRef<std::string>(words).drop_front(), target,
      [&](const RecordedLaunch &launch) { return session.add(launch); });
  if (!raised)
    return raised.takeError();
  return session.finish(*raised);
}
