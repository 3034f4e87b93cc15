// The unit that every pass works on.
#pragma once

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof {

/// Visits each function with a body, `root` included.
inline void
forEachFunction(mlir::Operation *root,
                llvm::function_ref<void(mlir::FunctionOpInterface)> visit) {
  root->walk([&](mlir::FunctionOpInterface function) {
    if (!function.isExternal())
      visit(function);
  });
}

} // namespace memproof
