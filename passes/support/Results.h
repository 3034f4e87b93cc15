// Changing an op's results, which MLIR fixes when the op is created.
#pragma once

#include "mlir/IR/Operation.h"

namespace memproof {

/// Replaces `op` by one that also has results of `types`, and keeps its
/// operands, attributes, regions and location.
mlir::Operation *appendResults(mlir::Operation *op, mlir::TypeRange types);

/// Likewise replaces `op` by one without the results that `isDropped`.
/// They must be unused.
mlir::Operation *dropResults(mlir::Operation *op,
                             llvm::function_ref<bool(mlir::Value)> isDropped);

} // namespace memproof
