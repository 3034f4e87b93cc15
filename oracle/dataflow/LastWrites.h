// Which write each instance of a read sees, in a run on one thread.
#pragma once

#include "oracle/dataflow/Graph.h"

namespace memproof::oracle::dataflow {

struct LastWrites {
  struct Source {
    const Access *write;
    /// From instances of the read to one of the write each.
    isl::map back;
  };
  std::vector<Source> sources;
  /// From the other instances to their cells.
  isl::map unwritten;
};

/// On `inputs`, and if the graph has no race on them.
LastWrites findLastWrites(const Access &read, const isl::set &inputs);

/// How many loops, from the outermost, enclose both.
unsigned countSharedLoops(const Access &a, const Access &b);

} // namespace memproof::oracle::dataflow
