// The `tile` dialect. TileOps.td documents its ops.
#pragma once

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "ir/tile/TileDialect.h.inc"
#include "ir/tile/TileEnums.h.inc"

namespace memproof::tile {

/// Marks a function that each block of a grid runs once.
inline constexpr llvm::StringLiteral kKernelAttr = "tile.kernel";
/// Strings that say how such a function was read from another format. A report
/// repeats them.
inline constexpr llvm::StringLiteral kAssumesAttr = "tile.assumes";

/// Checks that `access` gives a token exactly if it takes one, and that it
/// agrees on this with the other accesses of its function.
mlir::LogicalResult verifyTokenForm(mlir::Operation *access);

inline bool acquires(Ordering ordering) {
  return ordering == Ordering::Acquire || ordering == Ordering::AcquireRelease;
}

inline bool releases(Ordering ordering) {
  return ordering == Ordering::Release || ordering == Ordering::AcquireRelease;
}

} // namespace memproof::tile

#define GET_TYPEDEF_CLASSES
#include "ir/tile/TileTypes.h.inc"

#include "ir/tile/TileInterfaces.h.inc"

#define GET_OP_CLASSES
#include "ir/tile/TileOps.h.inc"

namespace memproof::tile {

/// Whether the tile accesses of `function` take tokens.
bool isInTokenForm(mlir::Operation *function);

inline bool isAtomic(mlir::Operation *op) {
  return mlir::isa<AtomicRMWOp, AtomicCASOp, AtomicLoadOp, AtomicStoreOp>(op);
}

} // namespace memproof::tile
