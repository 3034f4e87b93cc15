#include "pipeline/logs/Prefixes.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using llvm::StringRef;

/// Without the sequences of ECMA-48 that set colours, move the cursor or choose
/// a character set: ESC, maybe `[` and parameters, and one last character.
static std::string withoutEscapes(StringRef rest) {
  std::string text;
  while (!rest.empty()) {
    auto [plain, sequence] = rest.split('\033');
    text += plain;
    const char last = sequence.consume_front("[") ? '?' : '/';
    rest = sequence.drop_while([&](char c) { return ' ' <= c && c <= last; });
    if (!rest.starts_with("\n"))
      rest = rest.substr(1);
  }
  return text;
}

/// What stands before the header on `line`, if it has one.
static std::optional<StringRef> textBeforeHeader(StringRef line) {
  for (const StringRef marker : {"// -----// IR Dump ", "// *** IR Dump "})
    if (const size_t at = line.find(marker); at != StringRef::npos)
      return line.take_front(at);
  return std::nullopt;
}

/// A number, with the spaces that align it.
static bool consumeNumber(StringRef &text) {
  const StringRef digits = text.ltrim(' ');
  if (digits.empty() || !llvm::isDigit(digits.front()))
    return false;
  text = digits.drop_while(llvm::isDigit);
  return true;
}

/// `line` without a prefix like `model`, if it has one. An empty line may have
/// lost the spaces at the end of its prefix.
static std::optional<StringRef> afterPrefix(StringRef line, StringRef model) {
  while (!model.empty()) {
    if (line.empty() && model.trim().empty())
      break;
    if (consumeNumber(model)) {
      if (!consumeNumber(line))
        return std::nullopt;
    } else if (line.consume_front(model.take_front())) {
      model = model.drop_front();
    } else {
      return std::nullopt;
    }
  }
  return line;
}

/// The number of the job in a prefix: ctest writes "12: ", and docker "#8 ".
static std::optional<uint64_t> jobIn(StringRef prefix) {
  for (StringRef word : llvm::split(prefix, ' '))
    if (uint64_t job = 0; (word.consume_front("#") || word.consume_back(":")) &&
                          !word.getAsInteger(10, job))
      return job;
  return std::nullopt;
}

namespace {

struct Line {
  StringRef text;
  std::optional<uint64_t> job = {};
};

} // namespace

/// Jobs that run side by side mix their lines. Those of the one job that has
/// dumps stay. Numbers that only rise are jobs in a row, or count the lines.
static llvm::Error keepOneJob(std::vector<Line> &lines, StringRef logName) {
  if (llvm::is_sorted(llvm::map_range(
          llvm::make_filter_range(lines, std::mem_fn(&Line::job)),
          std::mem_fn(&Line::job))))
    return llvm::Error::success();
  std::optional<uint64_t> kept;
  for (auto [index, line] : llvm::enumerate(lines)) {
    if (!line.job || !textBeforeHeader(line.text))
      continue;
    if (kept.value_or(*line.job) != line.job)
      return makeError(llvm::formatv(
          "{0}:{1}: the lines of jobs {2} and {3} are mixed, and both have "
          "dumps; keep those of one job",
          logName, index + 1, *kept, *line.job));
    kept = line.job;
  }
  for (Line &line : lines)
    if (line.job && line.job != kept)
      line.text = "";
  return llvm::Error::success();
}

llvm::Error memproof::removeDecoration(SourceFile &log) {
  const std::string text = withoutEscapes(log.text);
  std::vector<Line> lines;
  for (const StringRef line : llvm::split(text, '\n'))
    lines.push_back({line});
  StringRef model;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    // Another thread's unfinished line may stand before a header too, but not
    // before the lines after it. One of those may be another job's.
    constexpr size_t kLinesTried = 4;
    if (const std::optional<StringRef> prefix = textBeforeHeader(line->text);
        prefix && afterPrefix(*prefix, model) != "" &&
        llvm::any_of(llvm::ArrayRef(&*line, lines.end() - line)
                         .drop_front()
                         .take_front(kLinesTried),
                     [&](const Line &next) {
                       const auto rest = afterPrefix(next.text, *prefix);
                       return rest && !rest->empty() &&
                              !llvm::isSpace(rest->front());
                     }))
      model = *prefix;
    // A line that does not fit stays: to drop it could drop an op in silence.
    if (const std::optional<StringRef> rest = afterPrefix(line->text, model))
      *line = {*rest, jobIn(line->text.drop_back(rest->size()))};
  }
  if (llvm::Error error = keepOneJob(lines, log.name))
    return error;
  log = {log.name,
         llvm::join(llvm::map_range(lines, std::mem_fn(&Line::text)), "\n")};
  return llvm::Error::success();
}
