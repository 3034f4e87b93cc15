// What a mutation must leave alone, lest a kernel run for ever.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace memproof::fuzz {

/// The ops on which trip counts, thread counts and allocated sizes depend.
class Pinned {
public:
  explicit Pinned(mlir::ModuleOp module);

  bool contains(mlir::Operation *op) const { return ops.contains(op); }
  /// One of those amounts is read from memory. Then every write is pinned, and
  /// none may be added.
  bool includesMemory() const { return isMemoryPinned; }

private:
  void pinAmountsOf(mlir::Operation *op);
  void pin(mlir::Operation *op);
  void pinSources(mlir::ValueRange values);

  llvm::DenseSet<mlir::Operation *> ops;
  /// Pinned, but their sources are not yet.
  llvm::SmallVector<mlir::Operation *> pending;
  bool isMemoryPinned = false;
};

} // namespace memproof::fuzz
