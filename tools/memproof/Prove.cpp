// `memproof prove`. Each expectation is checked in a process of its own, where
// the case's options can override the command's.
#include "tools/memproof/Case.h"
#include "tools/memproof/Results.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

#include <list>

using namespace memproof;
using namespace memproof::tool;
namespace cl = llvm::cl;
namespace json = llvm::json;

using Status = CaseResult::Status;

namespace {

const cl::sub inProve(proveCommand);
const cl::cat ours(category);

cl::list<std::string> paths(cl::Positional, cl::desc("FOLDER | FILE ..."),
                            inProve, ours);
cl::opt<std::string> junit("junit", cl::value_desc("file"),
                           cl::desc("Write the results as JUnit XML"), inProve,
                           ours);

struct Task {
  /// Null if the file is no case.
  std::shared_ptr<const Case> source;
  const Expectation *expectation = nullptr;
};

} // namespace

static llvm::Expected<std::vector<std::string>> findCases() {
  if (paths.empty())
    return makeError("prove takes folders or files of cases");
  std::vector<std::string> all;
  for (const std::string &path : paths) {
    std::vector<std::string> found{path};
    if (llvm::sys::fs::is_directory(path))
      if (llvm::Error error = findFiles(path, ".mlir").moveInto(found))
        return error;
    if (found.empty())
      return makeError("there is no .mlir file in '" + path + "'");
    llvm::sort(found);
    llvm::append_range(all, found);
  }
  return all;
}

static void addTasks(const std::string &path, std::vector<Task> &tasks,
                     std::vector<CaseResult> &results) {
  llvm::Expected<SourceFile> file = readText(path);
  llvm::Expected<Case> parsed =
      file ? parseCase(std::move(*file)) : file.takeError();
  CaseResult result;
  result.path = path;
  if (!parsed) {
    result.got = "unreadable";
    result.details = llvm::toString(parsed.takeError());
    tasks.emplace_back();
    results.push_back(result);
    return;
  }
  const auto source = std::make_shared<const Case>(std::move(*parsed));
  for (const Expectation &expectation : source->expectations) {
    result.line = expectation.line;
    result.options = llvm::join(expectation.options, " ");
    result.expected = expectation.text;
    tasks.push_back({source, &expectation});
    results.push_back(result);
  }
}

/// Changes this process's options for good.
static llvm::Error adoptOptions(const Task &task) {
  std::vector<const char *> words{"memproof", "check"};
  const std::vector<std::string> options =
      task.source->optionsOf(*task.expectation);
  for (const std::string &option : options)
    words.push_back(option.c_str());
  std::string complaint;
  llvm::raw_string_ostream out(complaint);
  if (cl::ParseCommandLineOptions(words.size(), words.data(), "", &out))
    return llvm::Error::success();
  return makeError(complaint.empty() ? "an option has a bad value" : complaint);
}

static llvm::Expected<CheckResult> checkCase(const Task &task, size_t number,
                                             const Subject *replacement) {
  const Case &source = *task.source;
  if (llvm::Error error = adoptOptions(task))
    return error;
  llvm::Expected<CheckRequest> request = checkRequest();
  if (!request)
    return request.takeError();
  if (llvm::Error error =
          enableDumps(request->settings,
                      llvm::formatv("{0:d4}-{1}", number,
                                    llvm::sys::path::stem(source.file.name))))
    return error;
  const Subject *subject = nullptr;
  if (source.subject)
    subject = replacement ? replacement : &*source.subject;

  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<LoadedFile> files;
  for (const std::string &text : source.modules) {
    if (llvm::Error error = checkNesting({source.file.name, text}))
      return error;
    if (llvm::Error error = load(SourceFile{source.file.name, text}, *context)
                                .moveInto(files.emplace_back()))
      return error;
    files.back().file = source.file;
  }
  return checkFiles(std::move(files), subject, *request);
}

/// What a task's process tells the command.
static json::Value encode(const Task &task,
                          llvm::Expected<CheckResult> result) {
  if (!result) {
    const std::string where = result.errorIsA<DiagnosticError>()
                                  ? ""
                                  : task.source->file.name + ":" +
                                        std::to_string(task.expectation->line) +
                                        ": error: ";
    return json::Object{
        {"status", static_cast<int>(Status::Unreadable)},
        {"got", "unreadable"},
        {"details", jsonText(where + llvm::toString(result.takeError()))},
        {"report", nullptr}};
  }
  std::string details;
  llvm::raw_string_ostream out(details);
  result->print(out);
  const bool isMet = task.expectation->isMetBy(*result);
  return json::Object{
      {"status", static_cast<int>(isMet ? Status::Passed : Status::Failed)},
      {"got", jsonText(summarize(*result))},
      {"details", jsonText(details)},
      {"report", result->toJSON()}};
}

static void decode(llvm::StringRef message, CaseResult &result) {
  json::Value value = llvm::cantFail(json::parse(message));
  json::Object &object = *value.getAsObject();
  result.status = static_cast<Status>(*object.getInteger("status"));
  result.got = *object.getString("got");
  result.details = *object.getString("details");
  result.report = std::move(object["report"]);
}

/// Calls `report` for each result, in order, as soon as it is known.
static void runTasks(llvm::ArrayRef<Task> tasks,
                     llvm::MutableArrayRef<CaseResult> results, unsigned jobs,
                     const Subject *replacement,
                     llvm::function_ref<void(const CaseResult &)> report) {
  struct Running {
    size_t index;
    Clock::time_point start;
    std::unique_ptr<Child> child;
  };
  std::list<Running> running;
  auto collect = [&](Running &job) {
    const std::optional<std::string> message = job.child->receive(Clock::now());
    if (!message && job.child->state() == Child::State::Running)
      return false;
    CaseResult &result = results[job.index];
    result.elapsed = Clock::now() - job.start;
    if (message) {
      decode(*message, result);
      return true;
    }
    result.status = Status::Failed;
    result.got = "no verdict";
    result.details = "the checker died: " + job.child->causeOfDeath();
    return true;
  };
  for (size_t next = 0, reported = 0; reported < tasks.size();) {
    for (; next < tasks.size() && running.size() < jobs; ++next) {
      const Task &task = tasks[next];
      auto body = [&](Channel &channel) {
        channel.send(llvm::formatv("{0}", encode(task, checkCase(task, next + 1,
                                                                 replacement)))
                         .str());
      };
      if (task.source)
        running.push_back({next, Clock::now(), std::make_unique<Child>(body)});
    }
    if (!running.empty())
      Child::waitForAny(llvm::map_to_vector(running,
                                            [](Running &job) -> const Child * {
                                              return job.child.get();
                                            }),
                        Clock::time_point::max());
    running.remove_if(collect);
    while (reported < (running.empty() ? next : running.front().index))
      report(results[reported++]);
  }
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
  llvm::Expected<std::vector<std::string>> files = findCases();
  if (!files)
    return files.takeError();
  std::vector<Task> tasks;
  std::vector<CaseResult> results;
  for (const std::string &path : *files)
    addTasks(path, tasks, results);

  const Clock::time_point start = Clock::now();
  ResultTable table(wantsJSON() ? llvm::errs() : llvm::outs(), results);
  runTasks(tasks, results, *jobs,
           *replacement ? &(*replacement)->subject : nullptr,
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
  return countOf(results, Status::Failed) != 0 ? ExitCode::Fails
                                               : ExitCode::Holds;
}
