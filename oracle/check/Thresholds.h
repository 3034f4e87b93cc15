// The trip counts at which a kernel changes its behaviour without a branch.
//
//   %m = arith.minsi %n, %c20000000
//   scf.for %i = %c0 to %m
//
// No proof within small bounds gets to the other side of such a constant, so a
// test has to, or the verdict is not `bounded`.
#pragma once

#include "oracle/check/Problem.h"

namespace memproof::oracle {

struct Threshold {
  /// The least size or scalar that passes it.
  uint64_t count = 0;
  bool isInSource = false;
  LocationId location{};
  /// No size and no integer sets the count, so no test can aim at it.
  bool isOutOfReach = false;
};

/// Follows each value that changes with the trips of a loop, and not with data,
/// to where it is compared, clamped, divided, truncated or used as a subscript.
/// Where it loses track of one, each constant that only one side has counts.
/// One for each count, in rising order.
std::vector<Threshold> findThresholds(const Problem &problem);

} // namespace memproof::oracle
