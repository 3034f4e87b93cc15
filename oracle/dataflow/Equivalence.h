// Shows that two graphs compute their outcomes in the same way, whatever order
// they do it in (Verdoolaege, Janssens and Bruynooghe, "Equivalence checking of
// static affine programs using widening to handle recurrences").
//
// A goal says that two nodes agree on some pairs of their instances. It is
// traded for goals about what they are computed from, down to numbers and
// inputs. A goal that comes up again is taken for granted. That is induction on
// the order of execution, since each trade goes back in time. A recurrence
// would come up again for one earlier iteration after another, so the goal is
// then widened to the affine hull of those pairs. Widening only adds to what
// has to be shown.
#pragma once

#include "oracle/dataflow/Flow.h"
#include "oracle/program/Budget.h"

namespace memproof::oracle::dataflow {

struct Unmatched {
  /// Of the target, where the two part.
  const Node *node;
  /// An index into Graph::outcomes, and those of its cells that are likely to
  /// differ.
  size_t outcome;
  isl::set cells;
};

/// A value of the source that is poison matches nothing, since a claim that
/// rests on one may be vacuous.
std::optional<Unmatched> findUnmatched(const Graph &source, Flow &sourceFlow,
                                       const Graph &target, Flow &targetFlow,
                                       const isl::set &inputs,
                                       const Budget &budget);

} // namespace memproof::oracle::dataflow
