// Reading memory in place of a copy of it.
#pragma once

#include "passes/analysis/AliasSets.h"
#include "passes/copies/Snapshots.h"

namespace memproof {

/// Has the last word on each op that, as far as the pass can tell, may change
/// the source of a snapshot before it is read. A compiler that knows more about
/// its ops can clear them.
using HazardTest = llvm::function_ref<bool(
    mlir::Operation *op, const Snapshot &snapshot, const AliasSets &aliases)>;

/// The test that is sound with no further knowledge: it clears nothing.
inline bool mayOutdate(mlir::Operation * /*op*/, const Snapshot & /*snapshot*/,
                       const AliasSets & /*aliases*/) {
  return true;
}

struct CopyCounts {
  uint64_t copies = 0, bytes = 0, kept = 0;
};

/// Drops each snapshot of `function` for which no op `isHazard`.
CopyCounts dropCopies(mlir::FunctionOpInterface function,
                      const AliasSets &aliases, const Callers &callers,
                      HazardTest isHazard, Remarks remarks);

} // namespace memproof
