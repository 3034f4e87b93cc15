// Where buffers go in an arena.
#pragma once

#include "passes/analysis/Timeline.h"

#include "llvm/Support/Alignment.h"

namespace memproof {

/// Memory that can move into an arena.
struct Buffer {
  /// An allocation or a workgroup attribution.
  mlir::Value memref;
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

  void place(size_t index, const Buffer &buffer, uint64_t offset) {
    offsets[index] = offset;
    bytes = std::max(bytes, offset + buffer.bytes);
    alignment = std::max(alignment, buffer.alignment);
  }
};

using Planner = llvm::function_ref<ArenaPlan(llvm::ArrayRef<Buffer>)>;

/// Aims at the smallest arena. Places the largest buffers first, each at the
/// lowest offset where it fits, and tries other orders if that wastes bytes.
ArenaPlan planSizeFirst(llvm::ArrayRef<Buffer> buffers);

/// Aims at cache hits. Places the buffers as they come to life, each in the
/// most recently freed space where it fits.
ArenaPlan planHotFirst(llvm::ArrayRef<Buffer> buffers);

/// The most bytes that are live at once. No plan can be smaller.
uint64_t peakBytes(llvm::ArrayRef<Buffer> buffers);

/// Tells of each birth and death in time order. A buffer is named by its index.
void replayLifetimes(llvm::ArrayRef<Buffer> buffers,
                     llvm::function_ref<void(size_t)> onBirth,
                     llvm::function_ref<void(size_t)> onDeath);

} // namespace memproof
