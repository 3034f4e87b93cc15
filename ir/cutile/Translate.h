// CUDA Tile IR in our own terms: the `tile` dialect, with `arith`, `math`,
// `scf` and `memref`. docs/reference/cutile.md says what becomes of what.
#pragma once

#include "ir/cutile/Bytecode.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace memproof::cutile {

/// On a function whose `print` ops the translation has left out.
inline constexpr llvm::StringLiteral kPrintsAttr = "cutile.prints";
/// On a kernel: the only grid that it is launched with. Bytecode states none.
inline constexpr llvm::StringLiteral kGridAttr = "gpu.known_grid_size";

/// Each entry becomes a function with the attribute `tile.kernel`. One with
/// something that has no translation gets, as its body, an op that says so and
/// that the checker finds `unsupported`. It fails if an op is malformed.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>>
translate(const Module &module, mlir::MLIRContext &context);

/// From bytecode to MLIR text, whose locations are the user's own lines.
llvm::Expected<std::string> translateToText(llvm::StringRef bytes);

} // namespace memproof::cutile
