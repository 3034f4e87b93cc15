// The files that `memproof check` is given.
#pragma once

#include "pipeline/checking/Checking.h"

namespace memproof::tool {

/// Loads and checks a pair, a kernel, or each file of CUDA Tile IR in a folder.
llvm::Expected<CheckResult> checkKernels(llvm::ArrayRef<std::string> paths,
                                         const Subject *subject,
                                         mlir::MLIRContext &context,
                                         const CheckRequest &request);

} // namespace memproof::tool
