// The unit that every pass works on.
#pragma once

#include "passes/support/Remarks.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof {

/// Visits each function with a body, `root` included.
///
/// The analyses follow operands back to their definitions, and rely on getting
/// to an end. But where dominance is not enforced, an op may use its own
/// result. So unreachable blocks are erased first, and a function is skipped if
/// a graph region of it uses a value before its definition.
void forEachFunction(mlir::Operation *root,
                     llvm::function_ref<void(mlir::FunctionOpInterface)> visit,
                     Remarks remarks = Remarks());

} // namespace memproof
