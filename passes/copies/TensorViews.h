// Staged data that is read as a tensor, as in the output of triton-shared.
//
// `bufferization.to_tensor` copies nothing once it is bufferized. So its buffer
// is read wherever the tensor is, and must stay the same for that long.
#pragma once

#include "passes/analysis/AliasSets.h"
#include "passes/support/Remarks.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace memproof {

bool isTensorView(mlir::Operation *op);

/// What is done with the result of a tensor view.
struct TensorUses {
  explicit TensorUses(mlir::Operation *view);

  /// The ops that may come to read its buffer. Those that use a tensor which is
  /// computed from it are among them, as fusion may move the reads there.
  llvm::SetVector<mlir::Operation *> readers;
  /// Why it needs a buffer of its own.
  std::optional<Obstacle> obstacle;
};

/// Whether the cells of `view` outside `window`, a subview of its buffer, only
/// pass through elementwise ops and are then sliced off.
bool needsOnlyWindow(mlir::Operation *view, mlir::memref::SubViewOp window);

/// Lets `view` read `source`, which is not ours to write. If `window` is given,
/// `source` stands for that alone, and the elementwise ops shrink to it.
void moveTensorView(mlir::Operation *view, mlir::Value source,
                    mlir::memref::SubViewOp window = {});

/// The memory that bufferization is free to write, at times that the text does
/// not show. A snapshot of one function.
class LentMemory {
public:
  LentMemory(mlir::Operation *function, const AliasSets &aliases);

  /// An op that lends memory which may meet `memref`.
  mlir::Operation *findLender(mlir::Value memref) const;

private:
  const AliasSets &aliases;
  llvm::MapVector<Root, mlir::Operation *> lenders;
  /// A `to_buffer`. Its result has no root, and the ops that follow it may
  /// compute in that memory.
  mlir::Operation *tensorBuffer = nullptr;
};

} // namespace memproof
