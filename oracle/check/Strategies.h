// The ways to decide a claim. They are tried in turn, from one budget, and the
// first that decides ends the search.
#pragma once

#include "oracle/check/Prover.h"

namespace memproof::oracle {

/// Tests, tries each strategy, and examines a verdict that holds (Examine.h).
/// Counts the questions to the solver in `queries`.
Decision decide(Problem problem, Evidence &evidence, uint64_t &queries);

} // namespace memproof::oracle
