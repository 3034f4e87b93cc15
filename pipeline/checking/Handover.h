// From a step of a check to the files and the command that reduce it.
#pragma once

#include "pipeline/checking/CheckResult.h"

namespace memproof {

struct Handover {
  std::string command;
  /// Why the command may not repeat the step; empty if it does.
  std::string caveat;
};

struct HandoverRequest {
  std::string folder;
  /// A log counts as a pipeline.
  SubjectKind subjectKind;
  /// Those of the check that `reduce` is to repeat, as they are written.
  std::vector<std::string> options;
  Seconds timeout;
  /// Of the step; see Step::prelude.
  std::string prelude = {};
};

/// Writes the step that `result` has kept into the folder.
llvm::Expected<Handover> handOver(const CheckResult &result,
                                  const HandoverRequest &request);

} // namespace memproof
