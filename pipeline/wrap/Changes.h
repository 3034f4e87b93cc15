// Checks the functions that one run of a tool changes.
#pragma once

#include "pipeline/checking/Checking.h"
#include "pipeline/wrap/OptCommand.h"

namespace memproof {

struct ChangedFunction {
  /// Of a split file, counted from 1; otherwise 0.
  unsigned part = 0;
  /// About just this function. Its sources hold only what that depends on.
  CheckResult result;
};

struct Changes {
  std::vector<ChangedFunction> functions;
  /// What could not be looked at.
  std::vector<std::string> gaps;
  /// The parts for which the tool has printed nothing, as it does for an error.
  unsigned rejectedParts = 0;
};

/// Runs the two commands, with `input` on their standard input.
Changes checkChanges(const OptCommand &command, llvm::StringRef input,
                     const CheckRequest &request);

} // namespace memproof
