// `memproof wrap`. The checks come first, and then this process becomes the
// tool, so that its streams, its exit code and its signals are the tool's own.
#include "findings/Ledger.h"
#include "pipeline/wrap/Changes.h"
#include "report/Pages.h"
#include "support/Child.h"
#include "support/Terminal.h"
#include "tools/memproof/Options.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

#include <csignal>
#include <sys/mman.h>
#include <unistd.h>

using namespace memproof;
using namespace memproof::tool;
namespace cl = llvm::cl;
namespace json = llvm::json;

namespace {

const cl::sub inWrap(wrapCommand);
const cl::cat ours(category);

cl::list<std::string> words(cl::Positional, cl::desc("-- TOOL ARGS..."), inWrap,
                            ours);
cl::opt<std::string> folder("out", cl::value_desc("folder"),
                            cl::init("memproof-results"),
                            cl::desc("Where the results of all runs go"),
                            inWrap, ours);

/// What is kept of one run of the tool.
class Record {
public:
  Record(const OptCommand &command, llvm::StringRef input)
      : file(command.input.value_or("-")),
        stem(llvm::formatv(
            "{0}/{1}-{2:x-16}", folder.getValue(),
            command.input ? llvm::sys::path::stem(file).take_front(100)
                          : "stdin",
            llvm::xxh3_64bits(llvm::join(words, llvm::StringRef("\0", 1)) +
                              input.str()))) {}

  /// Gives what it has to say of refutations that `known` does not list.
  llvm::Expected<std::string> write(const Changes &changes,
                                    fuzz::Ledger &known) const {
    json::Array checks;
    std::string list, news;
    llvm::raw_string_ostream out(news);
    for (const auto &[part, result] : changes.functions) {
      json::Object check = result.toJSON();
      check["part"] = part;
      if (const oracle::FunctionReport &report =
              result.report.functions.front();
          report.counterexample) {
        const auto signature = fuzz::BugSignature::ofRefutation(
            "", llvm::formatv("{0} in @{1} of {2}",
                              toString(report.counterexample->kind),
                              report.name, llvm::sys::path::filename(file))
                    .str());
        const bool isKnown = known.findExplaining(signature) != nullptr;
        check["known"] = isKnown;
        list += printLine(signature) + "\n";
        if (!isKnown) {
          result.printOutcome(out);
          out << "note: this is new; to accept it, add to your --known list: "
              << printable(printLine(signature)) << "\n";
        }
      }
      checks.push_back(std::move(check));
    }
    const json::Value record = json::Object{
        {"format", 1},
        {"command", json::Array(llvm::map_range(words, jsonText))},
        {"input", jsonText(file)},
        {"checks", std::move(checks)},
        {"gaps", json::Array(llvm::map_range(changes.gaps, jsonText))},
        {"rejected_parts", changes.rejectedParts}};
    if (llvm::Error error = writeFile(stem + fuzz::kWrapSuffix.str(),
                                      llvm::formatv("{0}\n", record).str()))
      return error;
    if (llvm::Error error = writeFile(stem + ".known.txt", list))
      return error;
    return news;
  }

private:
  std::string file, stem;
};

} // namespace

/// In a child, since whatever MLIR does to a strange test must not keep the
/// tool from running. Gives what Record::write() does.
static llvm::Expected<std::string> checkAndRecord(const OptCommand &command,
                                                  llvm::StringRef input,
                                                  const CheckRequest &request,
                                                  fuzz::Ledger &known) {
  const Record record(command, input);
  Child child([&](Channel &channel) {
    llvm::Expected<std::string> news =
        record.write(checkChanges(command, input, request), known);
    channel.send(news ? "+" + *news : "-" + llvm::toString(news.takeError()));
  });
  const std::optional<std::string> reply =
      child.receive(Clock::time_point::max());
  if (!reply)
    return record.write({{}, {"memproof has died: " + child.causeOfDeath()}},
                        known);
  if (reply->front() == '-')
    return makeError(reply->substr(1));
  return reply->substr(1);
}

/// Reads standard input, and leaves a copy in its place.
static llvm::Expected<std::string> copyStandardInput() {
  llvm::Expected<SourceFile> file = readFile("-");
  if (!file)
    return file.takeError();
  const int copy =
      checked(memfd_create("input", MFD_CLOEXEC), "keep the input");
  llvm::raw_fd_ostream(copy, /*shouldClose=*/false) << file->text;
  lseek(copy, 0, SEEK_SET);
  checked(dup2(copy, STDIN_FILENO), "keep the input");
  return std::move(file->text);
}

static llvm::Error becomeTool(const std::string &program) {
  std::vector<char *> arguments;
  for (std::string &word : words)
    arguments.push_back(word.data());
  arguments.push_back(nullptr);
  std::signal(SIGXFSZ, SIG_DFL);
  execv(program.c_str(), arguments.data());
  return llvm::createFileError(program, llvm::errnoAsErrorCode());
}

Result tool::wrap() {
  if (words.empty())
    return makeError("wrap takes -- and then a tool with its arguments");
  llvm::Expected<CheckRequest> request = checkRequest();
  if (!request)
    return request.takeError();
  fuzz::Ledger known;
  if (llvm::Error error = known.addKnown(knownPaths()))
    return error;
  const llvm::ErrorOr<std::string> program =
      llvm::sys::findProgramByName(words.front());
  if (!program)
    return llvm::createFileError(words.front(), program.getError());
  const OptCommand command{llvm::ArrayRef<std::string>(words)};
  if (!command.readsInput)
    return becomeTool(*program);

  if (const std::error_code error = llvm::sys::fs::create_directories(folder))
    return llvm::createFileError(folder, error);
  std::string input;
  if (!command.input)
    if (llvm::Error error = copyStandardInput().moveInto(input))
      return error;
  llvm::Expected<std::string> news =
      checkAndRecord(command, input, *request, known);
  if (!news)
    return news.takeError();
  if (news->empty() || knownPaths().empty())
    return becomeTool(*program);
  llvm::sys::ExecuteAndWait(
      *program, std::vector<llvm::StringRef>(words.begin(), words.end()));
  llvm::errs() << *news;
  return ExitCode::Fails;
}
