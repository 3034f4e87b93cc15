#include "pipeline/cases/Suite.h"

#include "support/Terminal.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <list>

using namespace memproof;
namespace json = llvm::json;

using Status = CaseResult::Status;

llvm::Expected<Suite> Suite::load(llvm::ArrayRef<std::string> paths) {
  std::vector<std::string> files;
  for (const std::string &path : paths) {
    std::vector<std::string> found{path};
    if (llvm::sys::fs::is_directory(path))
      if (llvm::Error error = findFiles(path, ".mlir").moveInto(found))
        return error;
    if (found.empty())
      return makeError("there is no .mlir file in '" + path + "'");
    llvm::sort(found);
    llvm::append_range(files, found);
  }
  Suite suite;
  for (const std::string &path : files)
    suite.addFile(path);
  return suite;
}

void Suite::addFile(const std::string &path) {
  llvm::Expected<SourceFile> file = readText(path);
  llvm::Expected<Case> parsed =
      file ? parseCase(std::move(*file)) : file.takeError();
  CaseResult result;
  result.path = path;
  if (!parsed) {
    result.got = "unreadable";
    result.details = llvm::toString(parsed.takeError());
    tasks.emplace_back();
    all.push_back(result);
    return;
  }
  const auto source = std::make_shared<const Case>(std::move(*parsed));
  for (const Expectation &expectation : source->expectations) {
    result.line = expectation.line;
    result.options = llvm::join(expectation.options, " ");
    result.expected = expectation.text;
    result.status = Status::Unfinished;
    result.got = "unknown";
    result.details = kOutOfTime;
    tasks.push_back({source, &expectation});
    all.push_back(result);
  }
}

bool Suite::hasPipeline() const {
  return llvm::any_of(tasks, [](const Task &task) {
    return !task.source || task.source->subject;
  });
}

static llvm::Expected<CheckResult> checkCase(const Case &source,
                                             const Expectation &expectation,
                                             size_t number,
                                             const SuiteOptions &options) {
  llvm::Expected<CheckRequest> request = options.makeRequest(
      source.optionsOf(expectation),
      llvm::formatv("{0:d4}-{1}", number,
                    llvm::sys::path::stem(source.file.name)));
  if (!request)
    return request.takeError();
  const Subject *subject = nullptr;
  if (source.subject)
    subject = options.replacement ? options.replacement : &*source.subject;

  const std::unique_ptr<mlir::MLIRContext> context = makeContext();
  std::vector<LoadedFile> files;
  for (const std::string &text : source.modules) {
    if (llvm::Error error = checkNesting({source.file.name, text}))
      return error;
    if (llvm::Error error = loadFile({source.file.name, text}, *context,
                                     request->contract.areAllDistinct)
                                .moveInto(files.emplace_back()))
      return error;
    files.back().file = source.file;
  }
  return checkFiles(std::move(files), subject, *request);
}

/// What an expectation's process sends to its parent.
static json::Value encode(const Case &source, const Expectation &expectation,
                          llvm::Expected<CheckResult> result) {
  if (!result) {
    const std::string where = result.errorIsA<DiagnosticError>()
                                  ? ""
                                  : source.file.name + ":" +
                                        std::to_string(expectation.line) +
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
  const bool isMet = expectation.isMetBy(*result) && !result->hasDied;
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

void Suite::run(const SuiteOptions &options,
                llvm::function_ref<void(const CaseResult &)> report) {
  struct Running {
    size_t index;
    Clock::time_point start;
    std::unique_ptr<Child> child;
  };
  std::list<Running> running;
  auto collect = [&](Running &job) {
    const std::optional<std::string> message = job.child->receive(Clock::now());
    // What came in after the deadline may have been cut short by it.
    if (isOutOfTime())
      return true;
    if (!message && job.child->state() == Child::State::Running)
      return false;
    CaseResult &result = all[job.index];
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
    for (; next < tasks.size() && running.size() < options.jobs; ++next) {
      const Task &task = tasks[next];
      auto body = [&](Channel &channel) {
        const json::Value reply = encode(
            *task.source, *task.expectation,
            checkCase(*task.source, *task.expectation, next + 1, options));
        channel.send(llvm::formatv("{0}", reply).str());
      };
      if (task.source && !isOutOfTime())
        running.push_back({next, Clock::now(), std::make_unique<Child>(body)});
    }
    if (!running.empty()) {
      const Activity activity("checking " + all[running.front().index].name());
      Child::waitForAny(llvm::map_to_vector(running,
                                            [](Running &job) -> const Child * {
                                              return job.child.get();
                                            }),
                        commandDeadline);
    }
    running.remove_if(collect);
    while (reported < (running.empty() ? next : running.front().index))
      report(all[reported++]);
  }
}
