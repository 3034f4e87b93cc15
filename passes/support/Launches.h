// The ids and sizes that a thread of a launch can ask for.
#pragma once

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace memproof {

/// A launch's first arguments are x, y and z of each.
enum class LaunchArgument : uint8_t { BlockId, ThreadId, GridSize, BlockSize };

inline unsigned positionOf(LaunchArgument kind, unsigned dim) {
  return (3 * llvm::to_underlying(kind)) + dim;
}

inline mlir::Value argumentOf(mlir::Block &body, LaunchArgument kind,
                              unsigned dim) {
  return body.getArgument(positionOf(kind, dim));
}

/// The kind of argument whose value `op` gives.
inline std::optional<LaunchArgument> launchArgumentOf(mlir::Operation *op) {
  using namespace mlir;
  if (isa<gpu::BlockIdOp>(op))
    return LaunchArgument::BlockId;
  if (isa<gpu::ThreadIdOp>(op))
    return LaunchArgument::ThreadId;
  if (isa<gpu::GridDimOp>(op))
    return LaunchArgument::GridSize;
  if (isa<gpu::BlockDimOp>(op))
    return LaunchArgument::BlockSize;
  return std::nullopt;
}

} // namespace memproof
