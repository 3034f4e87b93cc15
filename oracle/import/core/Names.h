// Where ops stand in the user's text. Import.h has what their values are
// called.
#pragma once

#include "oracle/import/Import.h"

namespace memproof::oracle {

Location convertLocation(mlir::Location location, llvm::StringRef op);

inline Location locationOf(mlir::Operation *op) {
  return convertLocation(op->getLoc(), op->getName().getStringRef());
}

} // namespace memproof::oracle
