// Which cells an access touches, in the coordinates of the memref that its
// views lead back to.
#pragma once

#include "passes/analysis/DistinctCells.h"
#include "passes/analysis/Views.h"

namespace memproof {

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
  CellFinder(IndexFacts &facts, const Callers &callers)
      : facts(facts), callers(callers) {}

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
  const Callers &callers;
  llvm::DenseMap<mlir::Value, Placement> placements;
};

} // namespace memproof
