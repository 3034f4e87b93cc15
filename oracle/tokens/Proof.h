// Proves that tokens keep what the order of the text means, for all sizes and
// trip counts.
//
// They do if, in each run in the order of the text, tokens order every two
// accesses that need an order: two that share a byte, unless both only read it;
// any access and a later release; an acquire and any later access. Then no
// schedule has a race, and each computes what that run does, whatever other
// threads do meanwhile.
//
// Flow.h finds the pairs that tokens may leave unordered. For each of those the
// solver shows that no two lanes, in any two trips, need an order.
//
// Nothing here refutes. A failure gives inputs that are worth a test.
#pragma once

#include "oracle/check/Counterexample.h"
#include "oracle/check/Problem.h"
#include "oracle/concrete/Concrete.h"

namespace memproof::oracle::tokens {

struct Proof {
  /// Why the claim was not shown.
  std::optional<Note> obstacle;
  /// Two atomics may change places, which only another thread can tell.
  bool needsOtherThreads = false;
  /// They have no data.
  std::vector<Input> suspects;
  /// See FunctionReport::spareEdges.
  std::vector<Note> spareEdges;
};

/// Of the problem's target.
Proof prove(const Problem &problem, uint64_t &queries);

} // namespace memproof::oracle::tokens
