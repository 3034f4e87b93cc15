// Races with asynchronous copies that have started, but that no wait has ended.
#pragma once

#include "oracle/dataflow/Races.h"

namespace memproof::oracle::dataflow {

/// For a graph that would have no race if each copy ended where it starts.
/// Throws an Obstacle if a copy may outlive its memory, or if DMAs and their
/// waits do not pair up.
std::optional<Race> findRaceInFlight(const Graph &graph,
                                     const isl::set &inputs);

} // namespace memproof::oracle::dataflow
