// How an index changes from one iteration of a counted loop to the next.
//
// Narrow arithmetic wraps around, so an index that is computed in `i32` and
// then cast is linear in the counter only modulo 2^32. That is enough: numbers
// that differ modulo 2^32 differ. So a progression has a modulus, and
// iterations are apart if the index cannot go all the way around it.
#pragma once

#include "passes/analysis/Cells.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace memproof {

/// Modulo 2^`bits`, `factor` times the counter, plus `invariant`, plus some
/// number in `rest`.
struct Progression {
  uint64_t factor = 0;
  /// The same in all iterations. It has no constant.
  Linear invariant{};
  llvm::ConstantRange rest = llvm::ConstantRange::getFull(64);
  unsigned bits = 64;

  static Progression of(const Cells::Span &index, mlir::scf::ForOp loop,
                        IndexFacts &facts);

  /// Whether it says no more than a range would.
  bool isJustBounded() const { return factor == 0 && invariant.terms.empty(); }

  /// One that describes both indices.
  Progression hull(const Progression &other) const;

  /// Whether the index has other values in each iteration than in the next.
  bool advances(mlir::scf::ForOp loop, IndexFacts &facts) const;
  /// Whether it may come back to a value all the same. There is a `limit` if,
  /// in every iteration, one of its values lies between 0 and that.
  bool mayWrapAround(mlir::scf::ForOp loop, IndexFacts &facts,
                     std::optional<uint64_t> limit) const;
};

} // namespace memproof
