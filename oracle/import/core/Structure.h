// Finds the loops and branches of a function again in its blocks.
//
// Blocks are imported as one loop over flags, which can be followed only trip
// by trip. As `scf` ops, they are the same terms as before their lowering.
#pragma once

#include "oracle/import/Import.h"

namespace memproof::oracle {

/// A copy of `module`, or null if it has no function with several blocks.
/// Blocks of other shapes stay as they are.
mlir::OwningOpRef<mlir::ModuleOp> restructure(mlir::ModuleOp module,
                                              const ImportOptions &options);

} // namespace memproof::oracle
