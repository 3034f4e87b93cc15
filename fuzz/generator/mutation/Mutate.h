// Kernels near one that a user wrote.
#pragma once

#include "fuzz/generator/Choices.h"
#include "ir/loading/Loading.h"

namespace memproof::fuzz {

/// A copy of `seed`, which must verify, with up to four structural changes;
/// with no choices left, an exact copy. The result verifies, and its loops end
/// when those of `seed` do, but unlike a generated kernel it may be undefined.
OwningModule mutate(mlir::ModuleOp seed, Choices &choices);

} // namespace memproof::fuzz
