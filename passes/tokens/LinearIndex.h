// What is known of an index: a linear form, plus something within bounds.
//
// Unlike analysis/IndexFacts.h it covers all lanes of a tile at once, and keeps
// as terms only what one loop leaves fixed or counts.
#pragma once

#include "mlir/IR/Value.h"

namespace memproof {

/// A range of signed integers, both ends included. By default, all of them.
struct Span {
  int64_t first = INT64_MIN, last = INT64_MAX;

  bool meets(Span other) const {
    return first <= other.last && other.first <= last;
  }
  Span hull(Span other) const {
    return {std::min(first, other.first), std::max(last, other.last)};
  }
  /// Its ends are crossed if the two do not meet.
  Span intersect(Span other) const {
    return {std::max(first, other.first), std::min(last, other.last)};
  }
  /// The distance between its ends.
  uint64_t width() const {
    return static_cast<uint64_t>(last) - static_cast<uint64_t>(first);
  }
  auto operator<=>(const Span &) const = default;
};

/// Modulo 2^64, the sum of `terms` and of some number in `rest`. By default it
/// says nothing, and so does any result whose bounds would overflow.
struct LinearIndex {
  /// Values with their factors, none of which is zero.
  llvm::SmallVector<std::pair<mlir::Value, int64_t>, 1> terms;
  Span rest;

  static LinearIndex within(Span span) { return {{}, span}; }
  static LinearIndex constant(int64_t value) { return within({value, value}); }

  /// Describes `index`, or every lane if it is a tile of indices. The terms are
  /// the counter of `loop` and values from outside it; without a loop there are
  /// none.
  static LinearIndex of(mlir::Value index, mlir::Operation *loop = nullptr);

  std::optional<int64_t> asConstant() const;
  int64_t factorOf(mlir::Value value) const;
  bool hasTermsOf(const LinearIndex &other) const;

  LinearIndex operator+(const LinearIndex &other) const;
  LinearIndex operator*(const LinearIndex &other) const;
};

/// Bounds on `index`, or on every lane if it is a tile of indices.
inline Span boundsOf(mlir::Value index) { return LinearIndex::of(index).rest; }

} // namespace memproof
