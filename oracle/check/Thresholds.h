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
};

/// Follows each value that counts trips to where it is compared, clamped,
/// divided, truncated or used as a subscript. A limit that both sides share is
/// left out if it only ends the inputs on which they are defined, or if it is
/// that of 32 bits or more. One for each count, in rising order.
std::vector<Threshold> findThresholds(const Problem &problem);

} // namespace memproof::oracle
