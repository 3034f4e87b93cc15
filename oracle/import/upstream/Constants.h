// The data of constants and globals.
#pragma once

#include "oracle/import/core/Item.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace memproof::oracle {

/// The state of an Importer.
struct GlobalViews {
  /// By the global, or by the constant whose data is elided.
  llvm::DenseMap<mlir::Operation *, Item> items;
};

bool isElided(mlir::Attribute data);
std::optional<std::vector<uint64_t>>
initialCellsOf(mlir::memref::GlobalOp global);

} // namespace memproof::oracle
