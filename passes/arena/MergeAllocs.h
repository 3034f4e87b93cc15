// From many static allocations to one arena per scope and memory space.
#pragma once

#include "passes/arena/Planner.h"
#include "passes/support/Remarks.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof {

struct ArenaOptions {
  /// Moves the arena of a parallel op with a static thread count out of it, as
  /// one slice per thread.
  bool liftsSlices = false;
  /// The least alignment of any buffer.
  llvm::Align alignment;
};

/// A lifted buffer has its bytes counted once per thread.
struct ArenaCounts {
  uint64_t buffers = 0, bufferBytes = 0;
  uint64_t arenas = 0, arenaBytes = 0;
  uint64_t liftedArenas = 0;
};

/// Moves the allocations and workgroup attributions of `function` to where
/// `planner` puts them.
ArenaCounts mergeAllocs(mlir::FunctionOpInterface function, Planner planner,
                        Remarks remarks, ArenaOptions options = {});

} // namespace memproof
