// From a step of a check to the files and the command that reduce it.
#pragma once

#include "tools/memproof/CheckResult.h"

namespace memproof::tool {

struct Handover {
  std::string command;
  /// Why the command may not repeat the step; empty if it does.
  std::string caveat;
};

/// Writes the step that `result` has kept into `folder`.
llvm::Expected<Handover> handOver(const CheckResult &result,
                                  const std::string &folder, bool isTool,
                                  const oracle::CheckOptions &check);

} // namespace memproof::tool
