// Gives any generated kernel a signature that native code can be called with.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace memproof::differential {

/// If the first function of `module` has tensors or returns floats, it becomes
/// private, and a new first one calls it. That takes a buffer for each tensor,
/// and returns a hash of the sizes and cells of each result.
void wrapKernel(mlir::ModuleOp module);

} // namespace memproof::differential
