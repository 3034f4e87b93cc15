// How often a counted loop runs.
#pragma once

#include "passes/analysis/Ranges.h"

namespace memproof {

class IndexFacts;

/// The bounds of `scf.for`, of `affine.for`, or of one dimension of a parallel
/// op.
struct CountedRange {
  llvm::ConstantRange lower, upper, step;
  bool isUnsigned = false;

  /// Nothing for any other op.
  static std::optional<CountedRange> of(mlir::Operation *loop, RangeOf rangeOf);
  static std::optional<CountedRange> of(mlir::Operation *loop,
                                        IndexFacts &facts);
  /// One per dimension of a parallel loop.
  static llvm::SmallVector<CountedRange, 3> ofParallel(mlir::Operation *loop,
                                                       RangeOf rangeOf);

  /// Wherever the step is positive. Both saturate.
  uint64_t leastTrips() const;
  uint64_t mostTrips() const;

  /// The counter has a known value in each of a known number of trips.
  bool isConstant() const;
  /// Given isConstant().
  llvm::APInt counterAt(uint64_t trip) const;
  /// Every value that the counter may have.
  llvm::ConstantRange counters() const;
};

} // namespace memproof
