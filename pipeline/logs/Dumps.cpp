#include "pipeline/logs/Dumps.h"

#include "llvm/ADT/StringExtras.h"

#include <optional>

using namespace memproof;
using llvm::StringRef;

/// The name after the first `@`.
static StringRef symbolIn(StringRef text) {
  text = text.split('@').second;
  if (text.consume_front("\""))
    return text.split('"').first;
  return text.take_while(
      [](char c) { return llvm::isAlnum(c) || StringRef("_$.-").contains(c); });
}

/// These have been MLIR's headers:
///   // *** IR Dump After CSE ***
///   // -----// IR Dump After CSE Failed (cse) //----- //
///   // -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //
/// Another thread's unfinished line may stand before one.
static std::optional<Dump> parseHeader(StringRef line) {
  StringRef rest = line.split("-----// IR Dump ").second;
  if (rest.empty())
    rest = line.split("*** IR Dump ").second;
  Dump dump;
  if (rest.consume_front("Before "))
    dump.kind = Dump::Kind::Before;
  else if (!rest.consume_front("After "))
    return std::nullopt;
  rest = rest.split(" //-----").first.split(" ***").first.trim();

  if (const auto [pass, scope] = rest.rsplit(" ('");
      scope.contains("' operation")) {
    dump.isModuleScope = true;
    if (const StringRef name = scope.split(": @").second; !name.empty())
      dump.symbol = name.drop_back();
    rest = pass;
  }
  if (rest.ends_with(")") && rest.contains(" (")) {
    std::tie(rest, dump.pass) = rest.rsplit(" (");
    dump.pass = dump.pass.drop_back();
  }
  if (rest.consume_back(" Failed"))
    dump.kind = Dump::Kind::Failed;
  if (dump.pass.empty())
    dump.pass = rest;
  return dump;
}

static bool definesAlias(StringRef line) {
  return (line.starts_with("#") || line.starts_with("!")) &&
         line.split(' ').second.starts_with("= ");
}

/// The name of the op that `line` starts, if it starts one at its left edge.
static StringRef opStartedBy(StringRef line) {
  const bool isGeneric = line.consume_front("\"");
  const StringRef name = line.take_while(
      [](char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; });
  const StringRef rest = line.drop_front(name.size());
  const bool isName = name == "module" || name == "func" ||
                      (name.contains('.') && llvm::isAlpha(name.front()) &&
                       !name.ends_with("."));
  const bool opens = isGeneric
                         ? rest.starts_with("\"(")
                         : rest.starts_with(" ") &&
                               rest.find_first_of("@{") != StringRef::npos;
  return isName && opens ? name : "";
}

/// The name of the symbol that `line` starts to define, if it does.
static StringRef symbolDefinedBy(StringRef line) {
  return line.starts_with("\"")
             ? line.split("sym_name = \"").second.split('"').first
             : symbolIn(line.split('{').first);
}

std::vector<StringRef> Dump::functions() const {
  std::vector<StringRef> names;
  for (StringRef line : llvm::split(text, '\n')) {
    line = line.trim();
    if (opStartedBy(line).ends_with(".func"))
      names.push_back(symbolDefinedBy(line));
  }
  return names;
}

/// How many more braces `line` opens than it closes.
static int bracesOpenedBy(StringRef line) {
  int depth = 0;
  bool isInString = false;
  for (size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"')
      isInString = !isInString;
    else if (isInString)
      i += size_t{line[i] == '\\'};
    else if (line.substr(i).starts_with("//"))
      break;
    else
      depth += int{line[i] == '{'} - int{line[i] == '}'};
  }
  return depth;
}

namespace {

class Splitter {
public:
  explicit Splitter(StringRef text) : rest(text) {}

  SplitLog split() {
    while (!rest.empty()) {
      std::optional<Dump> dump = parseHeader(line());
      if (!dump) {
        skipNoise();
        continue;
      }
      dump->headerLine = number;
      advance();
      if (skipToIR())
        readIR(*dump);
      log.dumps.push_back(*dump);
      readOutput();
    }
    return std::move(log);
  }

private:
  StringRef line() const { return rest.split('\n').first.rtrim(); }
  bool isInDump() const { return !rest.empty() && !parseHeader(line()); }

  void advance() {
    rest = rest.substr(std::min(rest.find('\n'), rest.size() - 1) + 1);
    ++number;
  }

  void skipNoise() {
    if (!line().empty())
      log.noise.push_back({number, line()});
    advance();
  }

  bool skipToIR() {
    while (isInDump() && !definesAlias(line()) && opStartedBy(line()).empty())
      skipNoise();
    return isInDump();
  }

  void skipAliases() {
    while (isInDump() && definesAlias(line()))
      advance();
  }

  void skipBraces() {
    for (int64_t depth = 0; isInDump();) {
      depth += bracesOpenedBy(line());
      advance();
      if (depth <= 0)
        return;
    }
  }

  void skipEmptyLines() {
    while (!rest.empty() && line().empty())
      advance();
  }

  void readIR(Dump &dump) {
    const char *begin = rest.begin();
    dump.firstLine = number;
    skipAliases();
    skipEmptyLines();
    const StringRef op = opStartedBy(line());
    dump.isModule = op == "module" || op == "builtin.module";
    if (!dump.isModuleScope)
      dump.symbol = symbolDefinedBy(line());
    skipBraces();
    // Locations are defined after their uses.
    skipAliases();
    skipEmptyLines();
    if (line().starts_with("{-#"))
      skipBraces();
    dump.text = StringRef(begin, rest.begin() - begin);
  }

  /// Standard output is flushed last, so only a module that no header follows
  /// is the output; a split input gives several. A diagnostic may quote a
  /// module too.
  void readOutput() {
    while (skipToIR()) {
      const bool isQuoted =
          !log.noise.empty() && log.noise.back().number + 1 == number &&
          log.noise.back().text.ends_with("see current operation:");
      Dump dump;
      dump.kind = Dump::Kind::Output;
      dump.headerLine = number;
      readIR(dump);
      if (dump.isModule && !isQuoted && !rest.contains(" IR Dump ")) {
        log.dumps.push_back(dump);
        continue;
      }
      unsigned at = dump.firstLine;
      for (const StringRef text : llvm::split(dump.text, '\n')) {
        if (!text.trim().empty())
          log.noise.push_back({at, text});
        ++at;
      }
    }
  }

  StringRef rest;
  unsigned number = 1;
  SplitLog log;
};

} // namespace

SplitLog memproof::splitLog(StringRef text) { return Splitter(text).split(); }
