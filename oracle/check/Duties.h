// The loops and branches that bounds could hide.
#pragma once

#include "oracle/check/Problem.h"

namespace memproof::oracle {

/// The loops and arms in the text of either side, but for those that no size,
/// count or number decides. A bounded proof has seen all that those can do.
std::vector<Duty> findDuties(const Problem &problem);

} // namespace memproof::oracle
