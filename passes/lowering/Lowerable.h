// Which functions tile-to-memref can lower completely.
#pragma once

#include "passes/support/Remarks.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof {

/// Whether values of `type` are gone after the lowering.
bool vanishes(mlir::Type type);

/// Whether `op` only passes tiles and tokens along, and so stays without them.
bool isCarrier(mlir::Operation *op);

/// Whether `op` computes each lane from the same lane of its operands.
bool isElementwise(mlir::Operation *op);

/// Whether `op` only makes a token, and so leaves nothing behind.
bool isTokenPlumbing(mlir::Operation *op);

/// The ops that take or give a tile or a token, in text order.
llvm::SmallVector<mlir::Operation *>
opsOnTiles(mlir::FunctionOpInterface function);

/// The first thing that keeps `ops`, which use tiles or tokens, from going.
std::optional<Obstacle> findUnlowerable(mlir::FunctionOpInterface function,
                                        llvm::ArrayRef<mlir::Operation *> ops);

} // namespace memproof
