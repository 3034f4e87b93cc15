// The messages between memproof and a `--server`; see
// docs/reference/formats.md.
//
// A message is a word, a space, a length in decimal, a newline, and that many
// bytes: "module 10\nmodule {\n}".
#pragma once

#include "pipeline/subject/Failure.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <utility>
#include <variant>

namespace memproof::server {

/// A server's first message. Its text is empty, or kBytecode.
inline constexpr llvm::StringLiteral kReady = "ready";
/// The server would rather get MLIR's bytecode, which is faster than text.
inline constexpr llvm::StringLiteral kBytecode = "bytecode";
/// A request, or its result. The other replies are named as StepFailure::Kind.
inline constexpr llvm::StringLiteral kModule = "module";

struct Message {
  std::string word, text;

  std::string encode() const;
};

/// Removes a message from the front of `bytes`. Gives nothing if more bytes are
/// needed, and fails as soon as they cannot become a message.
llvm::Expected<std::optional<Message>> takeMessage(std::string &bytes);

/// Waits for a message, and gives nothing at the end of the input. `pending`
/// holds what has been read beyond it.
llvm::Expected<std::optional<Message>> readMessage(int descriptor,
                                                   std::string &pending);
/// False if the reader has gone.
bool writeAll(int descriptor, llvm::StringRef bytes);

enum class Format : uint8_t { Text, Bytecode };

/// `module` must be valid: verifying it once more would cost too much.
std::string serialize(mlir::ModuleOp module, Format format);

/// A serialized module, or why there is none.
using Reply = std::variant<std::string, StepFailure>;

Message toMessage(Reply reply);
/// A word that names no reply is invalid output.
Reply toReply(Message message);

/// Appends what one read gives. False at the end of the input.
bool readSome(int descriptor, std::string &bytes);

/// Closes a file descriptor when it ends.
class Descriptor {
public:
  explicit Descriptor(int number = -1) : number(number) {}
  Descriptor(Descriptor &&other) noexcept
      : number(std::exchange(other.number, -1)) {}
  Descriptor &operator=(Descriptor other) noexcept {
    std::swap(number, other.number);
    return *this;
  }
  ~Descriptor();

  /// Negative if there is none.
  int get() const { return number; }

private:
  int number;
};

} // namespace memproof::server
