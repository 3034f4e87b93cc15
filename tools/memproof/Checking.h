// One check as the options in force describe it, for `check` and `prove`.
#pragma once

#include "tools/memproof/Options.h"
#include "tools/memproof/Steps.h"

namespace memproof::tool {

/// Checks a pair, or one kernel: through `subject` if there is one, and
/// otherwise for undefined behaviour.
llvm::Expected<CheckResult> checkFiles(std::vector<LoadedFile> files,
                                       const Subject *subject,
                                       const oracle::CheckOptions &options,
                                       const StepOptions &stepOptions = {});

/// Checks each step of a compiler's log. `input` is what the first pass ran on.
llvm::Expected<CheckResult> checkLog(SourceFile log,
                                     std::optional<LoadedFile> input,
                                     mlir::MLIRContext &context,
                                     const oracle::CheckOptions &options,
                                     const StepOptions &stepOptions);

} // namespace memproof::tool
