// Reading memory in place of a copy of it.
#pragma once

#include "passes/analysis/AliasSets.h"
#include "passes/support/Remarks.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace memproof {

/// A buffer, or a window of one, that one copy fills and others only read.
struct Snapshot {
  mlir::memref::CopyOp copy;
  /// The ops that read it, directly or through views.
  llvm::SmallVector<mlir::Operation *> readers;
};

/// Whether the source of a snapshot may no longer be read in its place once
/// `op` has begun. It is asked about each op, apart from the ops inside it,
/// that has effects and can run between the copy and a read.
using HazardTest = llvm::function_ref<bool(
    mlir::Operation *op, const Snapshot &snapshot, const AliasSets &aliases)>;

/// The sound test: `op` may write or free the source, or let another thread.
bool mayOutdate(mlir::Operation *op, const Snapshot &snapshot,
                const AliasSets &aliases);

struct CopyCounts {
  uint64_t copies = 0, bytes = 0;
};

/// Drops each snapshot of `function` for which no op `isHazard`.
CopyCounts dropCopies(mlir::FunctionOpInterface function,
                      const AliasSets &aliases, HazardTest isHazard,
                      Remarks remarks);

} // namespace memproof
