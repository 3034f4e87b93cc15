#include "support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace memproof;

char DiagnosticError::ID = 0;

// docs/reference/limits.md states these.
static constexpr size_t kDeepestNest = 500;
static constexpr unsigned kMostOperators = 1000;

namespace {

/// Tells code from strings and comments, a character at a time.
class Lexical {
public:
  /// Whether `rest` starts in code. To be called at each character in turn.
  bool isCode(StringRef rest) {
    const char c = rest.front();
    if (c == '\n')
      state = State::Code;
    else if (state == State::Escape)
      state = State::String;
    else if (state == State::String && c == '\\')
      state = State::Escape;
    else if (c == '"' && state != State::Comment)
      state = state == State::Code ? State::String : State::Code;
    else if (state == State::Code && rest.starts_with("//"))
      state = State::Comment;
    return state == State::Code;
  }

  bool isInString() const {
    return state == State::String || state == State::Escape;
  }

private:
  enum class State : uint8_t { Code, String, Escape, Comment };
  State state = State::Code;
};

} // namespace

/// What web pages and word processors put in, and what it stands for. A
/// byte-order mark may be anywhere in files that were joined.
static constexpr std::pair<StringRef, StringRef> kLookalikes[] = {
    {"\u00A0", " "}, {"\u2002", " "}, {"\u2003", " "},
    {"\u2007", " "}, {"\u2009", " "}, {"\u202F", " "},
    {"\u3000", " "}, {"\u200B", ""},  {"\uFEFF", ""}};

/// Appends `line` with plain spaces outside its strings.
static void appendWithPlainSpaces(std::string &text, StringRef line) {
  if (isASCII(line)) {
    text += line;
    return;
  }
  for (Lexical lexical; !line.empty();) {
    lexical.isCode(line);
    const auto *found = find_if(kLookalikes, [&](const auto &lookalike) {
      return line.starts_with(lookalike.first);
    });
    const bool isKept = lexical.isInString() || found == std::end(kLookalikes);
    text += isKept ? line.take_front() : found->second;
    line = line.drop_front(isKept ? 1 : found->first.size());
  }
}

/// With plain spaces, and with "\n" for each LF, CRLF and CR.
static std::string normalizeWhitespace(StringRef rest) {
  std::string text;
  text.reserve(rest.size());
  while (!rest.empty()) {
    const StringRef line =
        rest.take_until([](char c) { return c == '\r' || c == '\n'; });
    appendWithPlainSpaces(text, line);
    rest = rest.drop_front(line.size());
    if (!rest.empty())
      text += '\n';
    rest = rest.drop_front(rest.starts_with("\r\n") ? 2 : !rest.empty());
  }
  return text;
}

/// How the files of each format start, and the command that unpacks them.
static constexpr std::tuple<StringLiteral, StringLiteral, StringLiteral>
    kCompressions[] = {{"\x1F\x8B", "gzip", "gzip -d"},
                       {"\x28\xB5\x2F\xFD", "zstd", "zstd -d"},
                       {"\xFD\x37zXZ", "xz", "xz -d"},
                       {"BZh", "bzip2", "bzip2 -d"},
                       {"\x04\x22\x4D\x18", "lz4", "lz4 -d"},
                       {"PK\x03\x04", "zip", "unzip"}};

Expected<SourceFile> memproof::decodeText(SourceFile file) {
  for (const auto &[magic, format, command] : kCompressions)
    if (StringRef(file.text).starts_with(magic))
      return makeError("'" + file.name + "' is compressed with " + format +
                       "; unpack it with '" + command + "'");
  // A file states its encoding by its byte-order mark. Nothing is guessed.
  if (const ArrayRef<char> bytes(file.text.data(), file.text.size());
      hasUTF16ByteOrderMark(bytes)) {
    std::string converted;
    if (!convertUTF16ToUTF8String(bytes, converted))
      return makeError("'" + file.name +
                       "' has the byte-order mark of UTF-16, but ends within a "
                       "character or has an unpaired surrogate");
    file.text = std::move(converted);
  }
  // MLIR skips null bytes, and would complain of something else.
  if (StringRef(file.text).take_front(4).contains('\0'))
    return makeError("'" + file.name +
                     "' has a null byte at its start: save it as UTF-8, or as "
                     "UTF-16 with a byte-order mark");
  file.text = normalizeWhitespace(file.text);
  return file;
}

Expected<SourceFile> memproof::readText(const std::string &path) {
  Expected<SourceFile> file = readFile(path);
  return file ? decodeText(std::move(*file)) : file.takeError();
}

/// The language that a line names, if it is a fence.
static std::optional<StringRef> fenceOf(StringRef line) {
  line = line.trim();
  if (!line.starts_with("```") && !line.starts_with("~~~"))
    return std::nullopt;
  return line.ltrim("`~").trim();
}

std::string memproof::unfence(StringRef text) {
  const auto lines = split(text, '\n');
  if (none_of(lines, fenceOf))
    return text.str();
  // Beside blocks that are marked as MLIR, the others are commands or output.
  const bool isMarked = any_of(lines, [](StringRef line) {
    return fenceOf(line).value_or("").equals_insensitive("mlir");
  });
  bool isOpen = false, isKept = false, hasKept = false;
  std::string kept;
  for (const StringRef line : lines) {
    if (const std::optional<StringRef> language = fenceOf(line)) {
      isOpen = !isOpen;
      isKept = isOpen && (!isMarked || language->equals_insensitive("mlir"));
      if (isKept && std::exchange(hasKept, true))
        kept += kSplitMarker;
    } else if (isKept) {
      kept += line;
    }
    kept += '\n';
  }
  return kept;
}

Error memproof::checkNesting(const SourceFile &file) {
  std::string open;
  unsigned operators = 0, line = file.firstLine;
  size_t lineStart = 0;
  Lexical lexical;
  const StringRef text = file.text;
  for (size_t i = 0; i < text.size(); ++i) {
    if (!lexical.isCode(text.substr(i)))
      continue;
    const char c = text[i], previous = i == 0 ? ' ' : text[i - 1];
    if (c == '(' || c == '[' || c == '{' || (c == '<' && isAlnum(previous))) {
      open += c;
    } else if (c == ')' || c == ']' || c == '}') {
      open.resize(StringRef(open).rtrim('<').size());
      if (!open.empty())
        open.pop_back();
    } else if (c == '>' && previous != '-' && open.ends_with('<')) {
      open.pop_back();
    } else if (c == '+' || c == '-' || c == '*') {
      ++operators;
    } else if (c == ',' || c == '\n') {
      operators = 0;
    }
    if (c == '\n') {
      ++line;
      lineStart = i + 1;
    }
    if (open.size() > kDeepestNest || operators > kMostOperators)
      return make_error<DiagnosticError>(formatv(
          "{0}:{1}:{2}: error: {3}, which is memproof's limit", file.name, line,
          i - lineStart + 1,
          operators > kMostOperators
              ? formatv("an expression has more than {0} operators",
                        kMostOperators)
                    .str()
              : formatv("brackets are nested more than {0} deep", kDeepestNest)
                    .str()));
  }
  return Error::success();
}

Expected<json::Value> memproof::parseJSON(const SourceFile &file) {
  Expected<SourceFile> text = decodeText(file);
  if (!text)
    return text.takeError();
  if (Error error = checkNesting(*text))
    return error;
  Expected<json::Value> value = json::parse(text->text);
  if (!value)
    return createFileError(file.name, value.takeError());
  return value;
}
