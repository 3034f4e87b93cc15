// The one way from a Kernel to a Program.
#pragma once

#include "oracle/kernel/Placement.h"

namespace memproof::oracle {

/// `kernel` must be valid, and have no leases left to expand (Homes.h). The
/// meaning of the result does not depend on `mostUnrolled`.
std::variant<Program, Unsupported> lower(Kernel kernel,
                                         uint64_t mostUnrolled = kMostUnrolled);

/// The code alone, with each tile in a buffer and each Map a loop, so that its
/// length does not depend on their sizes. A tile that a loop carries stays in
/// one buffer, if it keeps its sizes. Nothing if the code is too long.
std::optional<Program> lowerToLoops(const Kernel &kernel);

} // namespace memproof::oracle
