// The upper rungs: run both sides on terms, and give what is left to the
// solver.
#pragma once

#include "oracle/check/Tester.h"

namespace memproof::oracle {

struct Decision {
  Verdict verdict = Verdict::Unknown;
  /// Why it is unknown.
  std::string reason;
  Bounds bounds;
  std::optional<Refutation> refutation;
  /// As Trial::trips: those that run on every input.
  std::vector<uint8_t> trips = {};
};

/// Per entry of Trial::trips: its place, and the trips that bounds should
/// reach.
std::vector<std::pair<Location, unsigned>> tripsToCover(const Problem &problem);

/// Counts its questions to the solver in `queries`.
Decision prove(const Problem &problem, Evidence &evidence, uint64_t &queries);

} // namespace memproof::oracle
