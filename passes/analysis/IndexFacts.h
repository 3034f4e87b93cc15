// What can be told about an index without running anything.
#pragma once

#include "mlir/IR/AffineExpr.h"
#include "mlir/IR/OpDefinition.h"
#include "llvm/IR/ConstantRange.h"

namespace memproof {

/// A constant plus multiples of values, modulo 2^64 as `index` is. A narrower
/// integer stands for its sign extension, and a tile for one of its lanes.
struct Linear {
  uint64_t constant = 0;
  /// No value twice, and no factor zero.
  llvm::SmallVector<std::pair<mlir::Value, uint64_t>, 2> terms{};

  Linear &add(const Linear &other, uint64_t factor = 1);
  uint64_t factorOf(mlir::Value value) const;
  bool operator==(const Linear &other) const {
    return constant == other.constant &&
           std::ranges::is_permutation(terms, other.terms);
  }
};

/// Says that a value equals `sum` modulo 2^`bits`.
struct Congruence {
  Linear sum;
  unsigned bits = 64;
};

/// A variable that tells the iterations or the threads of an op apart.
struct Induction {
  mlir::Value variable;
  /// Both included. If `last` is less, the body never runs.
  int64_t first, last;
  /// No two of its values are closer.
  int64_t step;
};

/// The indices from `first` to `last`, which may wrap around.
llvm::ConstantRange indicesBetween(uint64_t first, uint64_t last);

/// Answers on demand and remembers, so no value may be erased meanwhile.
class IndexFacts {
public:
  /// Of an integer, an index, or the lanes of a tile, that are not poison.
  llvm::ConstantRange rangeOf(mlir::Value value) { return rangeOf(value, 0); }
  llvm::ConstantRange rangeOf(mlir::OpFoldResult index) {
    return rangeOf(index, 0);
  }
  llvm::ConstantRange rangeOf(const Linear &sum);

  /// Of a scalar `index`. Its terms have that type too.
  Linear linearOf(mlir::OpFoldResult index) { return linearOf(index, 0); }
  /// Nothing if `expr` divides. The symbols follow `dims` dimensions.
  std::optional<Linear> linearOf(mlir::AffineExpr expr,
                                 mlir::ValueRange operands, unsigned dims) {
    return linearOf(expr, operands, dims, 0);
  }

  /// An integer of any width, or a tile, in terms of the operands of its op,
  /// wherever it is not poison. Nothing if that op is not linear.
  std::optional<Congruence> definitionOf(mlir::Value value);

  /// Those of a counted loop, a parallel loop or a launch; else none. A loop
  /// whose counter is unsigned or may wrap around has none either.
  llvm::SmallVector<Induction> inductionsOf(mlir::Operation *op) {
    return inductionsOf(op, 0);
  }

  /// Whether `op` stands in an empty loop, or under a condition that is false.
  bool neverRuns(mlir::Operation *op);

private:
  llvm::ConstantRange rangeOf(mlir::Value value, unsigned depth);
  llvm::ConstantRange rangeOf(mlir::OpFoldResult index, unsigned depth);
  llvm::ConstantRange inferRange(mlir::Value value, unsigned depth);
  Linear linearOf(mlir::OpFoldResult index, unsigned depth);
  mlir::Value firstTwin(mlir::Value value, unsigned depth);
  std::optional<Linear> expand(mlir::Operation *op, unsigned depth);
  std::optional<Linear> lowBitsOf(mlir::Value value, unsigned depth);
  std::optional<Linear> divide(mlir::Operation *op, unsigned depth);
  std::optional<Linear> linearOf(mlir::AffineExpr expr,
                                 mlir::ValueRange operands, unsigned dims,
                                 unsigned depth);
  llvm::SmallVector<Induction> inductionsOf(mlir::Operation *op,
                                            unsigned depth);

  llvm::DenseMap<mlir::Value, llvm::ConstantRange> ranges;
  llvm::DenseMap<mlir::Value, Linear> sums;
  /// Ops that compute the same, by their name, type and operands.
  llvm::DenseMap<std::tuple<mlir::OperationName, mlir::Type, void *, void *>,
                 mlir::Value>
      twins;
};

} // namespace memproof
