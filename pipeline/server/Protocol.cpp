#include "pipeline/server/Protocol.h"

#include "support/Files.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"

#include <unistd.h>

using namespace memproof;
using namespace memproof::server;
using llvm::StringRef;
using llvm::sys::RetryAfterSignal;

using Kind = StepFailure::Kind;

/// As for the output of a --tool.
constexpr size_t kMostTextBytes = size_t{1} << 28;
constexpr size_t kMostHeaderBytes = 32;

std::string Message::encode() const {
  return word + " " + std::to_string(text.size()) + "\n" + text;
}

/// What varies is on a line of its own, so that findings group by the first.
static llvm::Error garbled(StringRef bytes) {
  constexpr size_t kQuotedBytes = 80;
  std::string quoted;
  llvm::raw_string_ostream(quoted).write_escaped(
      bytes.take_front(kQuotedBytes));
  return makeError("a message does not start with a word and a length\n"
                   "it starts with \"" +
                   quoted + "\"");
}

llvm::Expected<std::optional<Message>> server::takeMessage(std::string &bytes) {
  const StringRef start = StringRef(bytes).take_front(kMostHeaderBytes);
  const size_t end = start.find('\n');
  const auto [word, digits] = start.take_front(end).split(' ');
  if (!llvm::all_of(word, llvm::isLower) ||
      !llvm::all_of(digits, llvm::isDigit))
    return garbled(bytes);
  if (end == StringRef::npos && start.size() < kMostHeaderBytes)
    return std::nullopt;
  size_t length = 0;
  if (end == StringRef::npos || word.empty() || digits.getAsInteger(10, length))
    return garbled(bytes);
  if (length > kMostTextBytes)
    return makeError("a message is longer than 256 MiB");
  if (bytes.size() - (end + 1) < length)
    return std::nullopt;
  Message message{word.str(), bytes.substr(end + 1, length)};
  bytes.erase(0, end + 1 + length);
  return message;
}

bool server::readSome(int descriptor, std::string &bytes) {
  std::array<char, 65536> chunk;
  const ssize_t count =
      RetryAfterSignal(-1, read, descriptor, chunk.data(), chunk.size());
  if (count > 0)
    bytes.append(chunk.data(), count);
  return count > 0;
}

llvm::Expected<std::optional<Message>>
server::readMessage(int descriptor, std::string &pending) {
  do {
    llvm::Expected<std::optional<Message>> message = takeMessage(pending);
    if (!message || *message)
      return message;
  } while (readSome(descriptor, pending));
  if (!pending.empty())
    return makeError("the input ends inside a message");
  return std::nullopt;
}

bool server::writeAll(int descriptor, StringRef bytes) {
  for (StringRef rest = bytes; !rest.empty();) {
    const ssize_t count =
        RetryAfterSignal(-1, write, descriptor, rest.begin(), rest.size());
    if (count < 0)
      return false;
    rest = rest.drop_front(count);
  }
  return true;
}

std::string server::serialize(mlir::ModuleOp module, Format format) {
  std::string bytes;
  llvm::raw_string_ostream out(bytes);
  // Text is always understood.
  if (format == Format::Bytecode &&
      succeeded(mlir::writeBytecodeToFile(module, out)))
    return bytes;
  bytes.clear();
  module->print(out, mlir::OpPrintingFlags().assumeVerified());
  if (!StringRef(bytes).ends_with("\n"))
    out << "\n";
  return bytes;
}

Message server::toMessage(Reply reply) {
  if (auto *failure = std::get_if<StepFailure>(&reply))
    return {toString(failure->kind).str(), std::move(failure->message)};
  return {kModule.str(), std::get<std::string>(std::move(reply))};
}

Reply server::toReply(Message message) {
  if (message.word == kModule)
    return std::move(message.text);
  const std::string text = StringRef(message.text).trim().str();
  const std::optional<Kind> kind = message.word == toString(Kind::Refusal)
                                       ? Kind::Refusal
                                       : parseFailureKind(message.word);
  if (!kind)
    return StepFailure{Kind::Invalid,
                       "the server replied with the unknown word '" +
                           message.word + "'"};
  if (!text.empty())
    return StepFailure{*kind, text};
  // As for a pass, only a diagnostic makes a failure a refusal.
  return StepFailure{*kind == Kind::Refusal ? Kind::Crash : *kind,
                     "the server failed without a diagnostic"};
}

Descriptor::~Descriptor() {
  if (number >= 0)
    close(number);
}
