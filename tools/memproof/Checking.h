// One check as the options in force describe it, for `check` and `prove`.
#pragma once

#include "tools/memproof/Options.h"

namespace memproof::tool {

struct StepReport {
  std::string pass;
  oracle::Verdict verdict;
  Seconds elapsed;
};

/// Everything that a check found.
struct CheckResult {
  oracle::ModuleReport report;
  std::vector<SourceFile> files;
  std::optional<std::vector<StepReport>> steps;
  /// Of the last step.
  std::optional<StepFailure> failure;

  oracle::Verdict verdict() const {
    return failure ? oracle::Verdict::Refuted : report.verdict();
  }

  void print(llvm::raw_ostream &out) const;
  llvm::json::Object toJSON() const;
};

/// Checks a pair, or one kernel: through `subject` if there is one, and
/// otherwise for undefined behaviour.
llvm::Expected<CheckResult> checkFiles(std::vector<LoadedFile> files,
                                       const Subject *subject,
                                       const oracle::CheckOptions &options);

} // namespace memproof::tool
