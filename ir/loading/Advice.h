// What to tell the user about text that is not quite what was meant.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace memproof {

/// A note for `diagnostics`, whose first error is on `line`; or nothing.
std::string adviceOn(llvm::StringRef line, llvm::StringRef diagnostics);

/// Warns of attributes that look like those of the contract, and are ignored.
void warnOfNearMisses(mlir::ModuleOp module);

} // namespace memproof
