// `memproof prove`.
#include "tools/memproof/Options.h"
#include "tools/memproof/Results.h"

#include "llvm/Support/Threading.h"

using namespace memproof;
using namespace memproof::tool;
namespace cl = llvm::cl;

using Status = CaseResult::Status;

namespace {

const cl::sub inProve(proveCommand);
const cl::cat ours(category);

cl::list<std::string> paths(cl::Positional, cl::desc("FOLDER | FILE ..."),
                            inProve, ours);
cl::opt<std::string> junit("junit", cl::value_desc("file"),
                           cl::desc("Write the results as JUnit XML"), inProve,
                           ours);

} // namespace

/// Parses a case's options on top of the command's. That changes this process's
/// options for good, which is safe since each expectation has its own process.
static llvm::Expected<CheckRequest>
requestWith(llvm::ArrayRef<std::string> options, const std::string &label) {
  std::vector<const char *> words{"memproof", "check"};
  for (const std::string &option : options)
    words.push_back(option.c_str());
  std::string complaint;
  llvm::raw_string_ostream out(complaint);
  if (!cl::ParseCommandLineOptions(words.size(), words.data(), "", &out))
    return makeError(complaint.empty() ? "an option has a bad value"
                                       : complaint);
  llvm::Expected<CheckRequest> request = checkRequest();
  if (request)
    if (llvm::Error error = enableDumps(request->settings, label))
      return error;
  return request;
}

Result tool::prove() {
  if (llvm::Error error = checkSettings().takeError())
    return error;
  llvm::Expected<unsigned> jobs =
      jobsOption(llvm::hardware_concurrency().compute_thread_count());
  if (!jobs)
    return jobs.takeError();
  auto replacement = subjectOption();
  if (!replacement)
    return replacement.takeError();
  if (paths.empty())
    return makeError("prove takes folders or files of cases");
  llvm::Expected<Suite> suite = Suite::load(paths);
  if (!suite)
    return suite.takeError();

  if (!suite->hasPipeline())
    if (llvm::Error error = refuseOptions({"p", "tool", "server"},
                                          "no case has a PIPELINE to replace"))
      return error;

  const llvm::ArrayRef<CaseResult> results = suite->results();
  const Clock::time_point start = Clock::now();
  ResultTable table(wantsJSON() ? llvm::errs() : llvm::outs(), results);
  suite->run(
      {*jobs, *replacement ? &(*replacement)->subject : nullptr, requestWith},
      [&](const CaseResult &result) { table.printRow(result); });
  const Seconds elapsed = Clock::now() - start;
  table.finish(results, elapsed);
  if (!junit.empty())
    if (llvm::Error error = writeFile(junit, toJUnit(results, elapsed)))
      return error;
  if (wantsJSON())
    printJSON(toJSON(results, elapsed));
  if (countOf(results, Status::Unreadable) != 0)
    return ExitCode::BadUsage;
  if (countOf(results, Status::Failed) != 0)
    return ExitCode::Fails;
  return countOf(results, Status::Unfinished) != 0 ? ExitCode::Undecided
                                                   : ExitCode::Holds;
}
