// Splitting a long loop into strips, each of which has a tile of its own.
#pragma once

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace memproof {

/// Whether its start and its step are small constants.
bool canStripMine(mlir::scf::ForOp loop);

/// Makes a loop over strips of `trips` trips each, and leaves `loop` the rest.
void stripMine(mlir::scf::ForOp loop, int64_t trips);

} // namespace memproof
