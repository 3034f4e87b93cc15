// Where buffers go in an arena.
#pragma once

#include "passes/analysis/Timeline.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/Support/Alignment.h"

namespace memproof {

/// An allocation that can move into an arena.
struct Buffer {
  mlir::memref::AllocOp alloc;
  uint64_t bytes = 0;
  llvm::Align alignment;
  /// Buffers whose lifetimes meet must not share bytes.
  Interval lifetime;
};

struct ArenaPlan {
  /// One per buffer, in their order.
  llvm::SmallVector<uint64_t> offsets;
  uint64_t bytes = 0;
  llvm::Align alignment;
};

using Planner = llvm::function_ref<ArenaPlan(llvm::ArrayRef<Buffer>)>;

/// Places the largest buffers first, each at the lowest offset where it fits.
ArenaPlan planSizeFirst(llvm::ArrayRef<Buffer> buffers);

} // namespace memproof
