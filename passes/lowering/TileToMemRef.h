// From tiles to buffers, copies and loops.
#pragma once

#include "passes/support/Remarks.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof {

struct LoweringCounts {
  uint64_t ops = 0, buffers = 0;
};

/// Removes every tensor and token from `function`, or changes nothing.
LoweringCounts lowerTiles(mlir::FunctionOpInterface function, Remarks remarks);

} // namespace memproof
