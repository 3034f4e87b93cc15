// Decides a pair of tiny kernels by trying every layout and every input.
#pragma once

#include "tests/property/tiny/Kernel.h"

namespace memproof::tiny {

struct Truth {
  /// On some input the source is defined.
  bool isEverDefined = false;
  /// On some such input the target does not refine it.
  bool fails = false;
  bool failsWithoutOverlap = false;
};

Truth bruteForce(const Pair &pair);

} // namespace memproof::tiny
