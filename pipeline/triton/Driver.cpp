#include "pipeline/triton/Driver.h"

#include "pipeline/subject/Subject.h"
#include "support/Shell.h"

#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Regex.h"

#include <unistd.h>

using namespace memproof;
using namespace memproof::triton;
namespace json = llvm::json;
using llvm::StringRef;

namespace {

class TemporaryFile {
public:
  llvm::Error create() {
    if (const std::error_code error =
            llvm::sys::fs::createTemporaryFile("memproof", "", path))
      return llvm::createFileError("a temporary file", error);
    remover.setFile(path);
    return llvm::Error::success();
  }
  std::string name() const { return path.str().str(); }

private:
  llvm::SmallString<64> path;
  llvm::FileRemover remover;
};

} // namespace

static std::string commandFor(const Driver &driver, const std::string &out,
                              std::vector<std::string> words) {
  words.insert(words.begin(), out);
  return driver.command("memproof_triton", words);
}

std::string triton::serverCommand(const Driver &driver, StringRef target,
                                  StringRef passes, StringRef options) {
  return commandFor(driver, "/dev/null",
                    {"serve", "--", target.str(), passes.str(), options.str()});
}

/// Shows `visit` each record of one command. Gives how Python ended, unless it
/// exited with 0.
static llvm::Expected<std::string>
drive(const Driver &driver, llvm::ArrayRef<std::string> words,
      llvm::function_ref<llvm::Error(const json::Object &)> visit) {
  TemporaryFile out;
  if (llvm::Error error = out.create())
    return error;
  const std::string command = commandFor(driver, out.name(), words);
  std::string ending = kOutOfTime;
  if (Shell shell(command, {STDIN_FILENO, STDERR_FILENO, STDERR_FILENO});
      shell.hasEnded(commandDeadline))
    ending = shell.failure().value_or("");

  auto records = llvm::MemoryBuffer::getFile(out.name());
  if (!records)
    return llvm::createFileError(out.name(), records.getError());
  bool hasStarted = false;
  for (llvm::line_iterator line(**records); !line.is_at_end(); ++line) {
    // Python may have died in the middle of the last.
    const std::optional<json::Value> record =
        llvm::expectedToOptional(json::parse(*line));
    const json::Object *fields = record ? record->getAsObject() : nullptr;
    if (!fields)
      break;
    if (const std::optional<StringRef> refusal = fields->getString("refusal"))
      return makeError(*refusal);
    hasStarted = true;
    if (llvm::Error error = visit(*fields))
      return error;
  }
  if (!hasStarted)
    return makeError(
        "'" + driver.python + "' did not run memproof's driver for Triton (" +
        ending +
        "); name a Python 3.10 or later with --python or MEMPROOF_PYTHON");
  return ending;
}

static std::string textOf(const json::Object &object, StringRef key) {
  return object.getString(key).value_or("").str();
}

bool triton::needsReprinting(StringRef text) {
  return text.contains("tt.func ") &&
         llvm::Regex("^[ \t]*tt\\.func ", llvm::Regex::Newline).match(text);
}

/// Gives what `command` makes of a file with `text`, and of `name` if there is
/// one.
static llvm::Expected<std::string> convert(const Driver &driver,
                                           StringRef command, StringRef text,
                                           StringRef name = "") {
  TemporaryFile copy;
  if (llvm::Error error = copy.create())
    return error;
  if (llvm::Error error = writeFile(copy.name(), text))
    return error;
  std::vector<std::string> words{command.str(), "--", copy.name()};
  if (!name.empty())
    words.push_back(name.str());
  std::string converted;
  llvm::Expected<std::string> ending =
      drive(driver, words, [&](const json::Object &record) {
        converted = textOf(record, "text");
        return llvm::Error::success();
      });
  if (!ending)
    return ending;
  if (!ending->empty())
    return makeError("Triton has failed: " + *ending);
  return converted;
}

llvm::Expected<SourceFile> triton::reprint(const Driver &driver,
                                           const SourceFile &file) {
  llvm::Expected<std::string> generic =
      convert(driver, "reprint", file.text, file.name);
  if (!generic)
    return makeError(
        "'" + file.name +
        "' is in Triton's syntax, which only Triton can read, and " +
        llvm::toString(generic.takeError()));
  return SourceFile{"<" + file.name + " in generic form>", std::move(*generic)};
}

llvm::Expected<std::string> triton::inOwnSyntax(const Driver &driver,
                                                StringRef generic) {
  return convert(driver, "own-syntax", generic);
}

static RecordedLaunch parseLaunch(const json::Object &record) {
  RecordedLaunch launch;
  launch.kernel = textOf(record, "kernel");
  launch.options = textOf(record, "options");
  launch.unsupported = textOf(record, "unsupported");
  launch.alone = textOf(record, "alone");
  launch.compiledWith = textOf(record, "compiled_with");
  launch.revealedBy = textOf(record, "revealed_by");
  launch.argumentCount = record.getInteger("arguments").value_or(0);
  std::map<std::string, std::vector<int64_t>> pointers;
  if (json::Path::Root root; record.get("pointers"))
    std::ignore = fromJSON(*record.get("pointers"), pointers, root);
  for (const auto &[position, place] : pointers)
    launch.pointers[std::stoul(position)] = {static_cast<size_t>(place.at(0)),
                                             place.at(1)};
  if (const json::Array *grid = record.getArray("grid"))
    for (const json::Value &size : *grid)
      launch.grid.push_back(size.getAsInteger().value_or(0));
  if (const json::Array *steps = record.getArray("steps"))
    for (const json::Value &step : *steps)
      if (const json::Object *form = step.getAsObject())
        launch.forms.push_back({textOf(*form, "pass"), textOf(*form, "text"),
                                textOf(*form, "ir")});
  if (const json::Object *stop = record.getObject("failure"))
    launch.stop = {textOf(*stop, "pass"),
                   {parseFailureKind(textOf(*stop, "kind"))
                        .value_or(StepFailure::Kind::Refusal),
                    textOf(*stop, "message")}};
  return launch;
}

llvm::Expected<std::string> triton::runScript(
    const Driver &driver, const std::string &script,
    llvm::ArrayRef<std::string> arguments, StringRef target,
    llvm::function_ref<llvm::Error(const RecordedLaunch &)> visit) {
  llvm::SmallString<128> path(script);
  std::ignore = llvm::sys::fs::make_absolute(path);
  std::vector<std::string> words{"run", target.str(), path.str().str()};
  llvm::append_range(words, arguments);
  std::string gap;
  llvm::Expected<std::string> ending =
      drive(driver, words, [&](const json::Object &record) {
        if (gap.empty())
          gap = textOf(record, "gap");
        return record.get("kernel") ? visit(parseLaunch(record))
                                    : llvm::Error::success();
      });
  if (!ending)
    return ending;
  if (gap.empty() && !ending->empty())
    gap = "the script ended early, so later launches were not checked: " +
          *ending;
  return gap;
}
