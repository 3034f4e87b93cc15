// The parts of which test inputs are made: data, layouts and overlap.
#pragma once

#include "oracle/check/Problem.h"
#include "oracle/concrete/Concrete.h"

#include <random>

namespace memproof::oracle {

enum class DataStyle : uint8_t {
  /// 1, 2, 3 and so on, which are easy to tell apart in a report.
  Counting,
  /// Fit to serve as indices.
  Tiny,
  Zero,
  Random,
  /// Extremes, infinities, zeros of both signs and NaNs.
  Edges,
  /// Floats are zeros, negative in every other argument: sums of their products
  /// stay negative only if nothing else is added.
  SignedZeros,
  /// The largest values or the least, whose sums soon overflow.
  Largest,
  Least,
  /// Not zero, but for the last cell of each memref, as in a string.
  Terminated,

  // These have a Data::value:
  /// Every cell holds it.
  Uniform,
  /// Most cells do, and the others hold its neighbours.
  Around,
  /// All but the first do, as the row offsets of a sparse matrix might.
  Step,
};

struct Data {
  /// Most styles need no value.
  Data(DataStyle style = DataStyle::Random, uint64_t value = 0)
      : style(style), value(value) {}

  DataStyle style;
  /// Bits, of which narrower elements take the low ones.
  uint64_t value;
};

/// The value number `ordinal` of its kind.
uint64_t makeValue(ScalarType type, Data data, uint64_t ordinal,
                   std::mt19937_64 &random);

/// Replaces the contents of memref `index`, counting its cells in `ordinal`.
/// The time that this takes has a limit, whatever its size.
void fillMemRef(Input &input, const Signature &signature, unsigned index,
                Data data, uint64_t &ordinal, std::mt19937_64 &random);

/// Replaces the contents of all memrefs, and what external calls give back.
void fillMemory(Input &input, const Problem &problem, Data data,
                std::mt19937_64 &random);

/// Gives a memref strides and an offset that are not the row-major ones, where
/// its type leaves them open.
void scatter(Argument<uint64_t> &argument, const Parameter &parameter,
             std::mt19937_64 &random);

/// Puts memref `j` on `i`: by `variant`, exactly, then one element either way,
/// then anywhere.
void overlap(Input &input, const Signature &signature, unsigned i, unsigned j,
             size_t variant, std::mt19937_64 &random);

} // namespace memproof::oracle
