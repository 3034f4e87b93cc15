// The search for a smaller kernel.
#pragma once

#include "reduce/Reduce.h"

namespace memproof::fuzz {

/// As reduce(), in this process and to the end: of `options`, the budget and
/// interruptions are left to the caller, and `onProgress` must be set.
std::variant<ReducedKernel, NoFailure> search(mlir::ModuleOp kernel,
                                              const Subject &subject,
                                              const ReduceOptions &options);

} // namespace memproof::fuzz
