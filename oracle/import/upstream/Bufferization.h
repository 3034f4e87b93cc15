// What a module as a whole does with the buffers of its tensors.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace memproof::oracle {

/// Whether `module` may rely on a to_tensor or a to_buffer making a copy.
bool copiesFutureBuffers(mlir::ModuleOp module);
/// Whether `module` materializes a tensor in the buffer of a writable one.
bool writesBack(mlir::ModuleOp module);
/// Whether `op` is a `materialize_in_destination restrict`.
bool isRestrictDestination(mlir::Operation *op);

} // namespace memproof::oracle
