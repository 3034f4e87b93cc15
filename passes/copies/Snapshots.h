// Which reads of a local buffer see which copy into it.
#pragma once

#include "passes/analysis/Cells.h"
#include "passes/analysis/Timeline.h"
#include "passes/support/Remarks.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace memproof {

/// A buffer, or a window of one, from one copy into it until the next.
struct Snapshot {
  mlir::memref::CopyOp copy;
  mlir::Operation *allocation = nullptr;
  /// The memref operands that read it, directly or through plain views.
  llvm::SmallVector<mlir::OpOperand *> reads{};
  /// The last position at which it must be intact.
  unsigned end = 0;
  /// Why the source cannot stand in for it, whatever happens to the source.
  std::optional<Obstacle> obstacle{};

  /// Whether the indices of `memref`, which is on the way from the buffer to
  /// one of `reads`, are those of the copy's source.
  bool standsForSource(mlir::Value memref) const;
};

/// What is done with an allocation and its plain views.
struct BufferUses {
  explicit BufferUses(mlir::Operation *allocation);

  llvm::SmallVector<mlir::OpOperand *> reads, writes;
  llvm::SmallVector<mlir::Operation *> deallocations;
  /// Those that ask for a size.
  llvm::SmallVector<mlir::Operation *> queries;
  /// A user that is none of these, and no view.
  mlir::Operation *escape = nullptr;
};

/// One per copy that fills `allocation`, wholly or through one subview.
llvm::SmallVector<Snapshot, 1> findSnapshots(mlir::Operation *allocation,
                                             const BufferUses &uses,
                                             const Timeline &timeline,
                                             IndexFacts &facts);

/// The subview that `copy` fills; null if it fills all of the buffer.
mlir::memref::SubViewOp windowOf(mlir::memref::CopyOp copy);

/// The owner of `read`, and if that makes a tensor, the ops that read through
/// it.
llvm::SmallVector<mlir::Operation *, 1> readersOf(mlir::OpOperand *read);

/// Whether `op` comes after `copy` in its block, at any depth.
bool follows(mlir::Operation *op, mlir::Operation *copy,
             const Timeline &timeline);

} // namespace memproof
