// Tries a target on a few kernels, to learn how it is best fuzzed.
#pragma once

#include "fuzz/campaign/Target.h"

namespace memproof::fuzz {

struct ProbingTime {
  /// For one step; see --timeout.
  Seconds timeout;
  /// Probing ends here at the latest.
  Clock::time_point deadline = Clock::time_point::max();
};

/// For each step, the profiles whose kernels it changes most often in a sample.
/// Those that there was no time to try count as such.
std::vector<const Profile *> findFiringProfiles(const Target &target,
                                                ProbingTime time);

/// Whether the tool does the same to a few kernels in one module as to each on
/// its own. One that looks for a function by name does not. Nothing if the time
/// ran out.
std::optional<bool> toleratesBatches(const Target &target, ProbingTime time);

} // namespace memproof::fuzz
