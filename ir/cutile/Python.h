// From the `tile` dialect to the Python of cutile-python, for the ops that have
// a direct counterpart there. docs/reference/cutile.md lists them.
#pragma once

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace memproof::cutile {

/// On an `scf.if` that ends a trip: write its first arm with a `continue`.
inline constexpr llvm::StringLiteral kContinuesAttr = "python.continues";

/// A file that defines the one function of `module` as `kernel`, and its
/// `SIGNATURE`. Wherever the function is defined, that kernel means the same.
/// Fails at the first op or type that cannot be written.
llvm::Expected<std::string> printAsPython(mlir::ModuleOp module);

} // namespace memproof::cutile
