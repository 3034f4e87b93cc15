// Where a tensor that may lie in a buffer is read and written, as far as the
// text shows.
#pragma once

#include "mlir/IR/Operation.h"
#include "mlir/IR/SymbolTable.h"

namespace memproof::oracle {

/// Whether `use` surely leaves the buffer of its tensor alone.
bool onlyReads(mlir::OpOperand &use);

/// How much of a tensor an op touches, once it is bufferized.
struct Access {
  enum Extent : uint8_t { Nothing, Part, Whole };
  Extent reads = Nothing, writes = Nothing;
};

/// Nothing, if the op only measures the tensor, views it or passes it on.
Access accessOf(mlir::OpOperand &use);

/// Whether `use` is an input of a linalg op whose body may change buffers, so
/// that it matters when each cell is read.
bool isReadInPlace(mlir::OpOperand &use);

/// The results that bufferization may compute in the buffer of `use`.
llvm::SmallVector<mlir::Value, 1> updatesOf(mlir::OpOperand &use);

/// The tensor that `tensor` is a view or an update of, or null.
mlir::Value sourceOf(mlir::Value tensor);

/// Whether `user` may hand its operands on as block arguments or results.
bool passesOn(mlir::Operation *user);

/// The uses of `value` and of its views, but for those that view or measure it.
llvm::SmallVector<mlir::OpOperand *> usesOf(mlir::Value value,
                                            bool followsUpdates);

/// Whether `tensor` may get other names than its views, but by being returned.
bool isPassedOn(mlir::Value tensor);

/// Whether an op may write `tensor`, or pass it on.
bool mayBeWritten(mlir::Value tensor);

/// Whether `writer` has to work on a copy, as `tensor` is read after it has
/// begun to write.
bool isSurelyReadAfter(mlir::Value tensor, mlir::Operation *writer);

/// Whether a `restrict` tensor, or with `isAnyHeld` any that is made of a
/// buffer, is passed on or leaves its block, in `entry` or what that calls.
bool carriesHeldTensors(mlir::Operation *entry, bool isAnyHeld,
                        mlir::SymbolTableCollection &symbols);

/// Whether `module` materializes a tensor in the buffer of a writable one.
bool writesBack(mlir::Operation *module);

/// Whether `tensor` is there when the last of `openOps` runs, and may be read
/// afterwards. Each of those holds or calls the next. Nothing if that depends
/// on the branches between blocks.
std::optional<bool> mayBeReadAfter(mlir::Value tensor, bool followsUpdates,
                                   llvm::ArrayRef<mlir::Operation *> openOps);

/// Whether the buffer of the to_tensor `op` was allocated after every other
/// tensor was made of one.
bool isFirstOfItsBuffer(mlir::Operation *op);

/// Whether `op`, or an op inside it, could change or free a buffer.
bool mayChangeBuffers(mlir::Operation *op);

/// The ops that read `tensor` when a buffer may have changed since `op`.
llvm::SmallVector<mlir::Operation *>
lateReadersOf(mlir::Value tensor, mlir::Operation *op, bool followsUpdates);

/// Whether the writable to_tensor `op` has no writer, and nor has the one that
/// stands in its place in `other`, which may be null.
bool staysUnwritten(mlir::Operation *op, mlir::Operation *other);

} // namespace memproof::oracle
