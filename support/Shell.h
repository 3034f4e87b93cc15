// Runs the user's shell commands, and leaves none of their processes behind.
#pragma once

#include "support/Child.h"

#include <array>

namespace memproof {

/// One run of a command through /bin/sh.
///
/// Killing its process group would miss whatever has left that group, as
/// `timeout` and `setsid` do. So a supervisor adopts the command's orphans. It
/// kills them all once the shell ends, or this object does, or this process.
class Shell {
public:
  /// `streams` become its standard input, output and error. `otherEnds` are our
  /// ends of them, which the supervisor must not hold open.
  Shell(const std::string &command, std::array<int, 3> streams,
        llvm::ArrayRef<int> otherEnds = {});
  ~Shell();

  /// Waits for it to end, and gives false if it still runs at `deadline`.
  bool hasEnded(Clock::time_point deadline);
  /// How it ended, unless it exited with 0.
  const std::optional<std::string> &failure() const { return how; }

private:
  Child supervisor;
  bool isOver = false;
  std::optional<std::string> how;
};

/// What a shell command did.
struct CommandResult {
  /// Null if it exited with 0; otherwise how it ended.
  std::optional<std::string> failure;
  bool timedOut = false, hasReadInput = false;
  std::string output;
  std::string errors;

  /// The shell's own codes for a command that it cannot execute or find.
  bool couldNotStart() const {
    return failure == "exit status 126" || failure == "exit status 127";
  }
};

/// Runs `command` with `input` on its standard input.
CommandResult runCommand(const std::string &command, llvm::StringRef input,
                         Seconds timeout);

} // namespace memproof
