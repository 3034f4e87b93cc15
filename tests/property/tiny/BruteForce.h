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
  /// On some such input the source gives a value that is no poison, and on some
  /// it repeats a loop.
  bool hasValue = false, repeatsLoop = false;
  /// Then the rest means nothing; see Behaviour::freesArgument.
  bool freesArgument = false;
};

Truth bruteForce(const Pair &pair);

} // namespace memproof::tiny
