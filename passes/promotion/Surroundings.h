// What the code around a launch may do to the memory that it uses.
#pragma once

#include "passes/analysis/Callers.h"
#include "passes/analysis/Effects.h"

namespace memproof {

bool isAtomic(mlir::Operation *op);

/// Whether `op` is an acquire or a release that code outside the module may
/// pair with. The atomics of `memref` are both.
bool ordersMemory(mlir::Operation *op);

/// Serves all launches of a module, and looks at each part of it once.
/// Promotion does not outdate it: the ops that it remembers stand outside
/// launches, or keep theirs from being promoted.
class Surroundings {
public:
  /// `op` is the outermost module, or anything in it.
  explicit Surroundings(mlir::Operation *op)
      : callers(op), top(outermostAround(op)) {}

  const Callers callers;

  /// A parallel op by which something else may run beside `launch`.
  mlir::Operation *findCompany(mlir::Operation *launch,
                               mlir::Operation *function);

  /// An op anywhere in the module that ordersMemory().
  mlir::Operation *findOrdering() { return landmarks().ordering; }

  /// Whether any cell of `base` can be read in `site`, a launch or a call, even
  /// if that reads none.
  bool isWhollyThere(mlir::Value base, mlir::Operation *site,
                     const Effects &effects);

  /// Whether all that calls or launches `function` passes it nothing that could
  /// be poison, or lack cells.
  bool getsOnlyInputs(mlir::Operation *function, const Effects &effects);

private:
  struct Landmarks {
    mlir::Operation *ordering = nullptr;
    /// An asynchronous launch, or a parallel loop that holds a call.
    mlir::Operation *concurrent = nullptr;
    /// The launches and GPU functions that hold a call.
    llvm::SmallVector<mlir::Operation *> calling;
  };

  const Landmarks &landmarks();
  bool mayBeFreedBefore(mlir::Value base, mlir::Operation *site,
                        const Effects &effects);
  llvm::ArrayRef<mlir::Operation *> freeingOpsOf(mlir::Block *block);

  mlir::Operation *top;
  std::optional<Landmarks> found;
  llvm::DenseMap<mlir::Block *, llvm::SmallVector<mlir::Operation *, 0>>
      freeing;
  llvm::DenseMap<mlir::Operation *, bool> onlyInputs;
};

} // namespace memproof
