// Which earlier accesses the token of each access may fail to follow.
//
// An access runs many times, so its earlier runs are put in classes: those in
// the present trip of all the loops around a place, and for each of those
// loops, those in its earlier trips. Each token has the set of classes that it
// may miss. A new run of an access is missed by every token but its own, a join
// misses only what all its operands miss, and a branch or a loop hands on a
// token that misses whatever any of its senders' does.
#pragma once

#include "oracle/program/Budget.h"
#include "oracle/tokens/Outline.h"

namespace memproof::oracle::tokens {

/// Runs of two accesses, of which the first comes first in the text's order.
struct Pair {
  unsigned earlier, later;
  /// The outermost loop in whose trips they differ, if any.
  const Nest *carrier;
};

struct Flow {
  /// All other pairs are ordered by tokens.
  std::vector<Pair> unordered;
  /// The later may take the earlier's token, with no access between them.
  std::vector<Pair> edges;
  std::optional<Summary::Obstacle> obstacle;
};

Flow followTokens(const Outline &outline, const Budget &budget);

} // namespace memproof::oracle::tokens
