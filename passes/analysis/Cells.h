// Which cells an access touches, in the coordinates of the memref that its
// views lead back to.
#pragma once

#include "passes/analysis/DistinctCells.h"
#include "passes/analysis/IndexFacts.h"

#include "mlir/IR/BuiltinTypes.h"

namespace memproof {

/// Whether `op` is a view that stays within the cells of its source, and can be
/// rebuilt on a source of another layout.
bool isPlainView(mlir::Operation *op);

/// Where the cells of a view lie in its base.
struct Placement {
  /// One dimension of the view.
  struct Axis {
    /// It runs along this dimension of the base.
    unsigned dim;
    uint64_t step;
    /// Its size is at most this.
    uint64_t count;
  };

  mlir::Value base;
  /// The indices in the base of the view's first cell.
  llvm::SmallVector<Linear, 2> origin;
  llvm::SmallVector<Axis, 2> axes;

  /// Given that the two views have one shape.
  bool isSameView(const Placement &other) const;
};

/// A superset of the cells that one run of an op touches.
struct Cells {
  /// The indices `first` plus each of `lanes`.
  struct Span {
    Linear first;
    llvm::ConstantRange lanes;
  };

  /// Null if nothing is known. Otherwise no two of its cells share bytes.
  mlir::Value base;
  /// One per dimension of the base.
  llvm::SmallVector<Span, 2> spans;
};

/// Serves one function. It remembers its answers, so no value may be erased
/// meanwhile.
class CellFinder {
public:
  explicit CellFinder(IndexFacts &facts) : facts(facts) {}

  /// Of a ranked memref. A view that cannot be followed is its own base.
  Placement placementOf(mlir::Value memref);

  /// That of the plain `view`, if its source were at `source`.
  std::optional<Placement> follow(mlir::Operation *view, Placement source);

  Cells allCells(const Placement &view);

  /// What `op` touches through a memref operand that is at `view`.
  Cells touchedBy(mlir::Operation *op, const Placement &view);

private:
  Cells firstCell(const Placement &view);

  IndexFacts &facts;
  PromisedCells promised;
  llvm::DenseMap<mlir::Value, Placement> placements;
};

} // namespace memproof
