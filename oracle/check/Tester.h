// The first rung: hostile inputs in the interpreter. It refutes most bugs, and
// leaves evidence that saves the prover queries. It never shows that a claim
// holds.
#pragma once

#include "oracle/check/Replay.h"

#include <random>

namespace memproof::oracle {

/// What the inputs tried so far have shown.
class Evidence {
public:
  void add(const Trial &trial);

  /// Whether the source is defined on an input whose loops are within `bound`.
  bool isDefinedWithin(uint64_t bound) const;
  bool isDefinedBeyond(uint64_t bound) const;
  /// The most trips, up to 2, of entry `loop` of Trial::trips on such an input.
  unsigned tripsWithin(uint64_t bound, size_t loop) const;

  /// Why the source was undefined on the first input on which it was.
  std::optional<Fault<uint64_t>> sourceFault;
  /// The source is known to be defined on an input that the verdict covers.
  bool isDefined = false;

private:
  struct Witness {
    uint64_t longestLoop;
    std::vector<uint8_t> trips;
  };
  std::vector<Witness> witnesses;
};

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
};

/// Replaces the contents of all memrefs, and what external calls give back.
void fillMemory(Input &input, const Problem &problem, DataStyle style,
                std::mt19937_64 &random);

/// Tries disjoint layouts first, so a failure that needs no overlap is usually
/// found without one.
std::optional<Refutation> test(const Problem &problem, Evidence &evidence);

/// Tries just the first of those inputs.
std::optional<Refutation> testOnce(const Problem &problem);

} // namespace memproof::oracle
