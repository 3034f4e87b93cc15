// Durations and deadlines.
#pragma once

#include <algorithm>
#include <chrono>

namespace memproof {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

inline Clock::time_point after(Seconds delay) {
  // Keeps absurd delays from overflowing the clock.
  const Seconds year = std::chrono::years(1);
  return Clock::now() +
         std::chrono::duration_cast<Clock::duration>(std::min(delay, year));
}

} // namespace memproof
