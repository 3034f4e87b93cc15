// From tiles to buffers, copies and loops.
#pragma once

#include "passes/support/Remarks.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof {

struct LoweringCounts {
  uint64_t ops = 0, buffers = 0;
  /// Tiles filled with their padding, and accesses split at a wrap point.
  uint64_t fills = 0, splits = 0;
  /// Atomics that now both acquire and release, and did not before.
  uint64_t strengthened = 0;
};

/// Removes every tensor and token from `function`, or changes nothing.
LoweringCounts lowerTiles(mlir::FunctionOpInterface function, Remarks remarks);

} // namespace memproof
