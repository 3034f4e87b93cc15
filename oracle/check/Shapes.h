// The last resort for dynamic sizes: one proof for each small shape. Addresses
// are then constants, and no loop over a size can run on.
#pragma once

#include "oracle/check/Prover.h"

namespace memproof::oracle {

/// Whether there are dynamic sizes, and few enough to try all their values.
bool hasFewShapes(const Problem &problem);

/// Tries every size up to the bound. Gives a refutation, or `bounded` if every
/// loop ran twice within that, or else nothing.
std::optional<Decision> proveEachShape(const Problem &problem,
                                       uint64_t &queries);

} // namespace memproof::oracle
