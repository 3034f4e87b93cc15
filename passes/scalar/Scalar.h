// The passes of kernel-O1 and kernel-O2 that work within one thread.
// ScalarPasses.td documents them.
#pragma once

#include "passes/analysis/Effects.h"
#include "passes/support/Remarks.h"

namespace memproof {

struct HoistCounts {
  uint64_t ops = 0, loads = 0;
};

/// Whether the body of a loop is sure to run.
using TripTest = llvm::function_ref<bool(mlir::Operation *loop)>;
bool surelyRuns(mlir::Operation *loop);

HoistCounts hoistInvariants(mlir::FunctionOpInterface function,
                            const Effects &effects, TripTest runs,
                            Remarks remarks);

/// Gives the number of address chains replaced.
uint64_t reduceStrength(mlir::FunctionOpInterface function, Remarks remarks);

struct DeadCodeCounts {
  uint64_t ops = 0, stores = 0, carried = 0;
};

DeadCodeCounts removeDeadCode(mlir::FunctionOpInterface function,
                              const Effects &effects, Remarks remarks);

struct UnrollLimits {
  uint64_t trips = 16;
  /// In the unrolled body of one loop.
  uint64_t ops = 4096;
};

/// Gives the number of loops unrolled.
uint64_t unrollLoops(mlir::FunctionOpInterface function, UnrollLimits limits,
                     Remarks remarks);

/// Merges the ops that give the same results, and erases the unused ones. Says
/// whether there were any.
bool mergeSubexpressions(mlir::Operation *function);

struct FoldCounts {
  uint64_t folded = 0, branches = 0, loads = 0, displacements = 0;
};

FoldCounts foldConstants(mlir::FunctionOpInterface function,
                         const Effects &effects, bool makesDisplacements);

} // namespace memproof
