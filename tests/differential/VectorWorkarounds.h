// Rewrites of the runner's copy of a kernel that keep its meaning, and avoid
// defects of MLIR's lowering of vector ops. docs/bugs.md lists them.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace memproof::differential {

/// To be called before any pass, as some of the defects are in folders.
void prepareForBufferization(mlir::ModuleOp module);

/// `module` is bufferized, and no transfer is inside a `vector.mask`.
void prepareForUnrolling(mlir::ModuleOp module);

} // namespace memproof::differential
