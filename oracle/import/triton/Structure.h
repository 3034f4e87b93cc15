// Finds the loops and branches of a Triton function again in its blocks.
//
// Triton lowers them to `cf` before it allocates shared memory. Blocks are
// imported as one loop over flags, which can be followed only while each flag
// is known. As `scf` ops, they are the same terms as before the lowering.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace memproof::oracle::tt {

/// A copy of `module`, or null if it has no such function with several blocks.
/// Blocks of other shapes stay as they are.
///
/// An `scf.for` is undefined unless its step is positive, and a loop of blocks
/// is not. So one whose step is not known becomes an `scf.for` only if it
/// `mayNarrow` the inputs that count.
mlir::OwningOpRef<mlir::ModuleOp> restructure(mlir::ModuleOp module,
                                              bool mayNarrow);

} // namespace memproof::oracle::tt
