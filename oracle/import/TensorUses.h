// Where a tensor that may lie in a buffer is read and written, as far as the
// text shows.
#pragma once

#include "mlir/IR/Operation.h"
#include "mlir/IR/SymbolTable.h"

namespace memproof::oracle {

/// Whether `use` surely leaves the buffer of its tensor alone.
bool onlyReads(mlir::OpOperand &use);

/// The tensor that `tensor` is a view or an update of, or null.
mlir::Value sourceOf(mlir::Value tensor);

/// Whether `user` may hand its operands on as block arguments or results.
bool passesOn(mlir::Operation *user);

/// The `to_tensor restrict` ops, in `entry` and all that it calls, whose
/// tensors are passed on or leave their block.
llvm::SmallVector<mlir::Operation *>
findCarried(mlir::Operation *entry, mlir::SymbolTableCollection &symbols);

/// Whether `tensor` is there when the last of `openOps` runs, and may be read
/// afterwards. Each of those holds or calls the next. Nothing if that depends
/// on the branches between blocks.
std::optional<bool> mayBeReadAfter(mlir::Value tensor, bool isWritable,
                                   llvm::ArrayRef<mlir::Operation *> openOps);

/// Whether the buffer of the to_tensor `op` was allocated after every other
/// tensor was made of one.
bool isFirstOfItsBuffer(mlir::Operation *op);

/// The first op after the definition of `value`, in that block, that could
/// change a buffer or holds one that could.
mlir::Operation *findNextChange(mlir::Value value);

/// Whether `user` may run after `change`, in the block of that.
bool isLate(mlir::Operation *user, mlir::Operation *change);

/// The ops that read `tensor` when a buffer may have changed since `op`. With
/// `isWritable`, also those that read an update of it.
llvm::SmallVector<mlir::Operation *>
lateReadersOf(mlir::Value tensor, mlir::Operation *op, bool isWritable);

/// The op in the block of `op` from which on bufferization may compute in the
/// buffer of its result. Null if there is none.
mlir::Operation *findFirstWriter(mlir::Operation *op);

/// Whether the writable to_tensor `op` has no writer, and nor has the one that
/// stands in its place in `other`, which may be null.
bool staysUnwritten(mlir::Operation *op, mlir::Operation *other);

} // namespace memproof::oracle
