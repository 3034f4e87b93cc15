// What a register holds at each instance, and the arithmetic on that.
#pragma once

#include "oracle/dataflow/Graph.h"

namespace memproof::oracle::dataflow {

struct Buffer;

/// One of `number`, `truth`, `buffer` and `data` is set. It means something
/// only at the instances of the instruction that has defined it.
struct Value {
  /// Its bits as a signed integer.
  std::optional<isl::pw_aff> number = {};
  /// Where a value of one bit is true.
  std::optional<isl::set> truth = {};
  Buffer *buffer = nullptr;
  const Node *data = nullptr;
  /// Where one of the first three is poison.
  std::optional<isl::set> poison = {};

  /// Of a sum or a product that may wrap around: what it would be if not, and
  /// where it does.
  struct Unwrapped {
    isl::pw_aff number;
    isl::set wraps;
  };
  std::optional<Unwrapped> unwrapped = {};

  /// If not empty, `number` is the least or the greatest of these. As a loop's
  /// bound they give one convex set, where its pieces would give several.
  std::vector<isl::pw_aff> leastOf = {}, greatestOf = {};

  bool isAffine() const { return number || truth; }
  /// If it is one number everywhere.
  std::optional<int64_t> constant() const;
  Value deepened(unsigned depth) const;
  Value poisonedAt(const std::optional<isl::set> &more) const;

  static Value ofBits(isl::ctx ctx, unsigned width, uint64_t bits);
};

/// `operation` on affine operands at `instances`. The result is exact, with
/// wrapping; it is not affine if that would take more than a few pieces.
Value compute(Operation operation, const Value &a, const Value &b,
              const isl::set &instances);

/// `a` where `condition` holds and `b` elsewhere, if that needs no data.
std::optional<Value> choose(const isl::set &condition, const Value &a,
                            const Value &b);

} // namespace memproof::oracle::dataflow
