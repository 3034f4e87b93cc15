// Whether two accesses of a Graph meet with nothing to order them. If none do,
// all schedules do what a single thread would.
#pragma once

#include "oracle/dataflow/Graph.h"

namespace memproof::oracle::dataflow {

struct Race {
  const Access *write, *other;
  /// From instances of `write` to those of `other`.
  isl::map pairs;
};

/// On none of `inputs` may the graph be astray.
std::optional<Race> findRace(const Graph &graph, const isl::set &inputs);

} // namespace memproof::oracle::dataflow
