// The first rung: hostile inputs in the interpreter. It refutes most bugs, and
// leaves evidence that saves the prover queries. It never shows that a claim
// holds.
#pragma once

#include "oracle/check/Evidence.h"
#include "oracle/check/Samples.h"

namespace memproof::oracle {

/// Tries disjoint layouts first, so a failure that needs no overlap is usually
/// found without one.
std::optional<Refutation> test(const Problem &problem, Evidence &evidence);

/// Tries just the first of those inputs.
std::optional<Refutation> testOnce(const Problem &problem, Evidence &evidence);

/// Tests short runs first, and stops once `isEnough` says so.
std::optional<Refutation> testUntil(const Problem &problem, Evidence &evidence,
                                    llvm::function_ref<bool()> isEnough);

} // namespace memproof::oracle
