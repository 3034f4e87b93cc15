// Dynamic sizes by one proof for each small shape. Addresses are then
// constants, and no loop over a size can run on.
#pragma once

#include "oracle/check/Prover.h"

namespace memproof::oracle {

/// Whether there are dynamic sizes, and few enough to try all their values.
bool hasFewShapes(const Problem &problem);

/// Tries every size up to a bound, which grows while that makes more loops run
/// twice. Gives a refutation, or `bounded`, or nothing if it cannot get that
/// far.
std::optional<Decision> proveEachShape(const Problem &problem,
                                       Evidence &evidence, uint64_t &queries);

} // namespace memproof::oracle
