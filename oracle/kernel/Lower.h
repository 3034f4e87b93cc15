// The one way from a Kernel to a Program.
#pragma once

#include "oracle/kernel/Placement.h"

namespace memproof::oracle {

/// `kernel` must be valid, and have no leases left to expand (Homes.h). The
/// meaning of the result does not depend on `mostUnrolled`.
std::variant<Program, Unsupported> lower(Kernel kernel,
                                         uint64_t mostUnrolled = kMostUnrolled);

} // namespace memproof::oracle
