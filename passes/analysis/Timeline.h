// Positions in structured code, and how long a use keeps something alive.
#pragma once

#include "mlir/IR/Operation.h"

namespace memproof {

/// How an op runs its regions.
enum class Execution : uint8_t {
  /// At most one of them, once.
  Branch,
  /// Any number of times, one after another.
  Loop,
  /// Any number of times at once, all finished when the op is.
  Parallel,
  /// In a way that we know nothing about.
  Opaque,
};

Execution executionOf(mlir::Operation *op);

/// The innermost opaque op around `op` that does not also enclose `origin`.
mlir::Operation *opaqueAncestor(mlir::Operation *op, mlir::Block *origin);

/// A range of positions, both ends included.
struct Interval {
  unsigned first = 0, last = 0;

  bool meets(Interval other) const {
    return first <= other.last && other.first <= last;
  }
  Interval hull(Interval other) const {
    return {std::min(first, other.first), std::max(last, other.last)};
  }
};

/// Numbers the ops under one op in text order.
class Timeline {
public:
  explicit Timeline(mlir::Operation *root) { number(root); }

  /// The positions of `op` and of the ops in it.
  Interval span(mlir::Operation *op) const { return spans.at(op); }

  /// Where something made at `origin` must be intact for the sake of `user`:
  /// at the user, and throughout each loop around it that `origin` is outside.
  Interval reach(mlir::Operation *user, mlir::Operation *origin) const;

private:
  void number(mlir::Operation *op);

  llvm::DenseMap<mlir::Operation *, Interval> spans;
  unsigned next = 0;
};

} // namespace memproof
