// The first rung: hostile inputs in the interpreter. It refutes most bugs, and
// leaves evidence that saves the prover queries. It never shows that a claim
// holds.
#pragma once

#include "oracle/check/Evidence.h"
#include "oracle/check/Replay.h"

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
};

/// Replaces the contents of all memrefs, and what external calls give back.
void fillMemory(Input &input, const Problem &problem, DataStyle style,
                std::mt19937_64 &random);

/// Puts memref `j` on `i`: by `variant`, exactly, then one element either way,
/// then anywhere.
void overlap(Input &input, const Signature &signature, unsigned i, unsigned j,
             size_t variant, std::mt19937_64 &random);

/// Tries disjoint layouts first, so a failure that needs no overlap is usually
/// found without one.
std::optional<Refutation> test(const Problem &problem, Evidence &evidence);

/// Tries just the first of those inputs.
std::optional<Refutation> testOnce(const Problem &problem, Evidence &evidence);

} // namespace memproof::oracle
