// Durations and deadlines.
#pragma once

#include <algorithm>
#include <chrono>

namespace memproof {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

/// When the whole command has to end (--total-time). Like a resource limit, it
/// is set once, and holds for this process and for all that it forks.
inline Clock::time_point commandDeadline = Clock::time_point::max();

inline constexpr const char *kOutOfTime = "time ran out (--total-time)";

inline bool isOutOfTime() {
  return commandDeadline != Clock::time_point::max() &&
         Clock::now() >= commandDeadline;
}

/// No wait goes beyond the command's deadline. So before a wait that ran out is
/// blamed on anything, ask isOutOfTime().
inline Clock::time_point after(Seconds delay) {
  // Keeps absurd delays from overflowing the clock.
  const Seconds year = std::chrono::years(1);
  return std::min(commandDeadline,
                  Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                     std::min(delay, year)));
}

} // namespace memproof
