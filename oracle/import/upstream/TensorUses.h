// Where a tensor or a buffer is read and written, as far as the text shows.
// Signatures are paired, and to_buffer is read, before there is a Kernel to
// ask.
#pragma once

#include "mlir/IR/Operation.h"

namespace memproof::oracle {

/// Whether `use` surely leaves the buffer of its tensor alone.
bool onlyReads(mlir::OpOperand &use);

/// The tensor that `tensor` is a view or an update of, or null.
mlir::Value sourceOf(mlir::Value tensor);

/// The uses of `value` and of its views, but for those that view or measure it.
llvm::SmallVector<mlir::OpOperand *> usesOf(mlir::Value value,
                                            bool followsUpdates);

/// The ops that read `tensor` when a buffer may have changed since `op`.
llvm::SmallVector<mlir::Operation *>
lateReadersOf(mlir::Value tensor, mlir::Operation *op, bool followsUpdates);

} // namespace memproof::oracle
