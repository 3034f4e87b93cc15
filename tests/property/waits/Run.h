// Runs a kernel under every interleaving. It knows no happens-before: a race is
// a state in which two conflicting accesses could both be next, or in which one
// could be while a copy that it conflicts with is in flight.
#pragma once

#include "tests/property/waits/Kernel.h"

#include <map>
#include <set>

namespace memproof::waits {

/// The value of each cell of the arguments that has one of its own. A cell's
/// first value is the negative of one more than its number.
using Outcome = std::map<unsigned, int>;

/// Nothing if some interleaving has a race, or gets stuck.
std::optional<std::set<Outcome>> run(const Kernel &kernel, bool flag);

} // namespace memproof::waits
