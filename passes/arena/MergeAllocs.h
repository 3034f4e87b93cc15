// From many static allocations to one arena per scope and memory space.
#pragma once

#include "passes/arena/Planner.h"
#include "passes/support/Remarks.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof {

struct ArenaCounts {
  uint64_t buffers = 0, bufferBytes = 0, arenaBytes = 0;
};

/// Moves the allocations of `function` to where `planner` puts them.
ArenaCounts mergeAllocs(mlir::FunctionOpInterface function, Planner planner,
                        Remarks remarks);

} // namespace memproof
