// The loops and branches that bounds could hide.
#pragma once

#include "oracle/check/Problem.h"

namespace memproof::oracle {

/// One goal for each loop and each arm of a branch on either side. Those whose
/// conditions cannot change beyond the bounds are left out, since a bounded
/// proof has already seen all that they can do.
std::vector<CoverageGoal> findCoverageGoals(const Problem &problem);

} // namespace memproof::oracle
