// promote-to-shared. Passes.td documents it.
#pragma once

#include "passes/promotion/Surroundings.h"
#include "passes/support/Remarks.h"

namespace memproof {

struct PromotionCounts {
  uint64_t tiles = 0, bytes = 0, refilled = 0, written = 0;
};

/// `budget` is in bytes per block, with the buffers that it has already.
PromotionCounts promoteToShared(mlir::FunctionOpInterface function,
                                const Effects &effects, Surroundings &around,
                                uint64_t budget, Remarks remarks);

} // namespace memproof
