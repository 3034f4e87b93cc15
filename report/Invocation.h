// The shell commands that run a finding's guilty step again.
#pragma once

#include "findings/Finding.h"

namespace memproof::fuzz {

struct Invocation {
  /// `kernel` is what the step was given.
  Invocation(const Finding &finding, mlir::ModuleOp kernel);

  /// The step for mlir-opt's --pass-pipeline; empty if it is a command.
  std::string pipeline;
  /// mlir-opt has the pass, as opposed to memproof or a plugin.
  bool isUpstream = false;
  /// What follows the file in `memproof check`.
  std::string checkArguments;
};

} // namespace memproof::fuzz
