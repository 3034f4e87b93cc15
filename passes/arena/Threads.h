// Numbering the threads of a parallel loop or a launch.
#pragma once

#include "mlir/IR/Builders.h"

namespace memproof {

class Threads {
public:
  /// Nothing unless `op` is parallel, with constant bounds and some threads.
  static std::optional<Threads> of(mlir::Operation *op);

  /// It saturates.
  uint64_t count() const;

  /// Emits, in the body, the running thread's number times `stride`.
  mlir::Value emitOffset(mlir::OpBuilder &builder, mlir::Location loc,
                         uint64_t stride) const;

private:
  struct Dimension {
    mlir::Value counter;
    int64_t lower, step;
    uint64_t trips;
  };

  bool addDimension(mlir::Value counter, mlir::OpFoldResult lower,
                    mlir::OpFoldResult upper, mlir::OpFoldResult step);

  /// The slowest first.
  llvm::SmallVector<Dimension> dimensions;
};

} // namespace memproof
