// Removing buffers whose contents never show.
#pragma once

#include "mlir/IR/Operation.h"

namespace memproof {

struct ErasedCounts {
  /// The copies that filled them, and their static size.
  uint64_t copies = 0, bytes = 0;
};

/// Erases those of `allocations` whose contents reach no result and no other
/// memory, with what fills them and all that is computed from them.
ErasedCounts eraseDeadBuffers(mlir::Operation *function,
                              llvm::ArrayRef<mlir::Operation *> allocations);

} // namespace memproof
