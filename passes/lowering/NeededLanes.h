// Which lanes of a computed tile anything looks at.
#pragma once

#include "mlir/IR/Operation.h"

namespace memproof {

/// The elementwise ops whose results only ever reach memory under one list of
/// extents, and that list. It is known before the op, and not poison.
using NeededLanes = llvm::DenseMap<mlir::Operation *, mlir::ValueRange>;

/// `ops` are those on tiles, in text order.
NeededLanes findNeededLanes(llvm::ArrayRef<mlir::Operation *> ops);

} // namespace memproof
