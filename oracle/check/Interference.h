// Any function may run in many threads at once. So what one of its atomics
// reads need not be what the one before has written, and data may have changed
// while it did not hold a lock.
#pragma once

#include "oracle/check/Prover.h"

namespace memproof::oracle {

/// Proves the claim once more, with other threads at work between the atomics
/// of the function. Gives the verdict that has to take the place of `decision`,
/// which holds without them, if any.
std::optional<Decision> allowInterference(const Problem &problem,
                                          const Decision &decision,
                                          uint64_t &queries);

} // namespace memproof::oracle
