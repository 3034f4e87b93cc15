// Checks one launch of a script: the kernel alone, and then each pass.
#pragma once

#include "pipeline/checking/Checking.h"
#include "pipeline/triton/Driver.h"

namespace memproof::triton {

struct LaunchResult {
  CheckResult safety, passes;
  /// The position among the launch's forms of the one that is refuted.
  std::optional<size_t> guiltyForm;

  oracle::Verdict verdict() const {
    return std::max(safety.verdict(), passes.verdict());
  }
};

/// The files of the results include the Python that their locations point into.
llvm::Expected<LaunchResult> checkLaunch(const RecordedLaunch &launch,
                                         const CheckRequest &request);

} // namespace memproof::triton
