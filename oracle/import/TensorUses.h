// Where a tensor that may lie in a buffer is read and written, as far as the
// text shows.
#pragma once

#include "mlir/IR/Operation.h"

namespace memproof::oracle {

/// Whether `use` surely leaves the buffer of its tensor alone.
bool onlyReads(mlir::OpOperand &use);

/// The ops after `op` that read `tensor`, or a tensor that bufferization may
/// leave in the same buffer.
llvm::SmallVector<mlir::Operation *>
readersOf(mlir::Value tensor, mlir::Operation *op, bool isWritable);

/// The first op after `op` in its block that could change a buffer, or holds
/// one that could.
mlir::Operation *findNextChange(mlir::Operation *op);

/// Those of readersOf() that may find the buffer changed.
llvm::SmallVector<mlir::Operation *>
lateReadersOf(mlir::Value tensor, mlir::Operation *op, bool isWritable);

/// The op in the block of `op` from which on bufferization may compute in the
/// buffer of its result. Null if there is none.
mlir::Operation *findFirstWriter(mlir::Operation *op);

} // namespace memproof::oracle
