// Runs code that may crash, hang or exhaust memory in a forked process.
#pragma once

#include "support/Clock.h"
#include "support/CrashSite.h"
#include "support/Shared.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace memproof {

/// The memory that this process holds.
uint64_t residentBytes();

/// Gives the result of a system call, which must have succeeded.
int checked(int result, const char *action);

/// How a process with this status from waitpid ended, unless it exited with 0.
std::optional<std::string> describeFailure(int status);

/// The child's end of the connection to its parent.
class Channel {
public:
  explicit Channel(int descriptor) : descriptor(descriptor) {}
  void send(llvm::StringRef message) const;
  /// Waits for a message. Gives nothing once the parent has hung up.
  std::optional<std::string> receive() const;

private:
  int descriptor;
};

/// A forked process that exchanges messages with its parent. It dies, together
/// with whatever it started, when this object or the parent process does.
class Child {
public:
  /// Forks and runs `body` in the child. `extraBytes` limits by how much the
  /// child's address space may grow.
  explicit Child(llvm::function_ref<void(Channel &)> body,
                 std::optional<uint64_t> extraBytes = std::nullopt);
  Child(const Child &) = delete;
  Child &operator=(const Child &) = delete;
  ~Child();

  enum class State : uint8_t { Running, Finished, Died };

  /// The next message. Gives nothing if the child has ended, or is still
  /// silent at `deadline`; state() tells which.
  std::optional<std::string> receive(Clock::time_point deadline);

  /// The child must be reading. If it has died, receive() will say so.
  void send(llvm::StringRef message) const {
    Channel(descriptor).send(message);
  }

  /// Asks it to end, by the signal that it gets when its parent dies.
  void hangUp() const;

  State state() const { return current; }

  /// How a child that died ended, such as "Segmentation fault in mlir::foo".
  const std::string &causeOfDeath() const { return cause; }

  /// Waits until one of `children` has something to receive.
  static void waitForAny(llvm::ArrayRef<const Child *> children,
                         Clock::time_point deadline);

private:
  std::optional<std::string> takeMessage();
  void reap();

  int pid = -1;
  int descriptor = -1;
  State current = State::Running;
  std::string buffer;
  std::string cause;
  Shared<CrashSite> crashSite;
};

} // namespace memproof
