// Tries a target on a few kernels, to learn how it is best fuzzed.
#pragma once

#include "fuzz/campaign/Target.h"

namespace memproof::fuzz {

/// For each step, the profiles whose kernels it changes most often in a sample.
std::vector<const Profile *> findFiringProfiles(const Target &target,
                                                Seconds timeout);

/// Whether the tool does the same to a few kernels in one module as to each on
/// its own. One that looks for a function by name does not.
bool toleratesBatches(const Target &target, Seconds timeout);

} // namespace memproof::fuzz
