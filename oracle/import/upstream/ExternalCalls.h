// Calls of functions that have no body.
#pragma once

#include "oracle/import/core/Importer.h"

namespace memproof::oracle {

/// What such a function may do with a memref argument.
struct CalleeAccess {
  bool reads = false, writes = false, keeps = false;
};
CalleeAccess accessOf(mlir::FunctionOpInterface callee, unsigned index);

} // namespace memproof::oracle
