// One whole check: of a kernel, a pair, a subject or a log.
#pragma once

#include "pipeline/checking/Contract.h"
#include "pipeline/checking/StepQueue.h"

namespace memproof {

struct CheckRequest {
  CheckSettings settings;
  ContractRequest contract;
  /// What in the above weakens the claim, in the words that the result repeats.
  std::vector<std::string> assumptions;
  StepOptions steps;
};

/// Parses `file`, and prints its warnings to standard error. With
/// `areAllDistinct`, as for --alias=none, no arguments overlap.
llvm::Expected<LoadedFile> loadFile(SourceFile file, mlir::MLIRContext &context,
                                    bool areAllDistinct);

/// Checks a pair, or one kernel: through `subject` if there is one, and
/// otherwise for undefined behaviour.
llvm::Expected<CheckResult> checkFiles(std::vector<LoadedFile> files,
                                       const Subject *subject,
                                       const CheckRequest &request);

/// Checks each step of a compiler's log. `input` is what the first pass ran on.
llvm::Expected<CheckResult> checkLog(SourceFile log,
                                     std::optional<LoadedFile> input,
                                     mlir::MLIRContext &context,
                                     const CheckRequest &request);

} // namespace memproof
