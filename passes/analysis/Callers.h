// What calls or launches each function.
#pragma once

#include "mlir/IR/Operation.h"

namespace memproof {

mlir::Operation *outermostAround(mlir::Operation *op);

/// Serves all functions of a module, with one walk over it at the first
/// question. From then on no call may be added or erased.
class Callers {
public:
  /// `op` is the outermost module, or anything in it.
  explicit Callers(mlir::Operation *op) : top(outermostAround(op)) {}

  /// The calls and launches of `function`. Nothing if it may be reached in
  /// another way too, such as through its address.
  std::optional<llvm::ArrayRef<mlir::Operation *>>
  sitesOf(mlir::Operation *function) const;

  /// Whether anything in the module may call or launch `function`.
  bool mayBeCalled(mlir::Operation *function) const {
    const auto sites = sitesOf(function);
    return !sites || !sites->empty();
  }

private:
  struct Uses {
    explicit Uses(mlir::Operation *top);

    llvm::DenseMap<mlir::Operation *, llvm::SmallVector<mlir::Operation *, 1>>
        sites;
    llvm::DenseSet<mlir::Operation *> escaping;
    /// The last names of references that lead nowhere from where they stand.
    llvm::DenseSet<mlir::Attribute> unresolved;
    /// An unknown op may be a symbol table, and so hide what a name means.
    bool hasUnknownScope = false;
  };

  mlir::Operation *top;
  mutable std::optional<Uses> uses;
};

} // namespace memproof
