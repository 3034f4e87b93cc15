// What tells one miscompilation by a pass from another, in words.
#pragma once

#include "mlir/IR/BuiltinOps.h"

#include <set>

namespace memproof::fuzz {

/// A trait is one of these:
///
///   "loop"          The kernel has such a construct, op or attribute.
///   "-arith.addi"   The pass has taken such an op out, and with "+" put one
///   in.
///   "~more writes"  That is how the work of the whole kernel has changed.
///
/// A kernel has the first two kinds if any part of it has. The last says little
/// until the kernel is reduced.
using Traits = std::set<std::string>;

Traits traitsOf(mlir::ModuleOp before, mlir::ModuleOp after);

inline bool isOfWholeKernel(llvm::StringRef trait) {
  return trait.starts_with("~");
}

} // namespace memproof::fuzz
