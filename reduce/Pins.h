// A failure that no test shows mostly needs some rare integers as arguments.
// Once the solver has found those, they are *pinned* to the arguments as
// attributes, which edits keep. A test with them then judges each candidate,
// hundreds of times faster than the solver would.
#pragma once

#include "oracle/check/Counterexample.h"
#include "oracle/check/InputLimits.h"

#include "mlir/IR/BuiltinOps.h"

namespace memproof::fuzz {

/// Pins the integers of `example` to the arguments of `entry`.
void pinArguments(mlir::ModuleOp module, llvm::StringRef entry,
                  const oracle::Counterexample &example);
std::vector<oracle::InputLimits::Range> pinsOf(mlir::ModuleOp module);
void removePins(mlir::ModuleOp module);

} // namespace memproof::fuzz
