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
};

/// Counts its questions to the solver in `queries`.
Decision prove(const Problem &problem, Evidence &evidence, uint64_t &queries);

} // namespace memproof::oracle
