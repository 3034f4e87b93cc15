// From a Program to its Graph.
#pragma once

#include "oracle/dataflow/Boundary.h"

namespace memproof::oracle::dataflow {

/// `source` says which results are tensors, and may be `program` itself. Throws
/// an Obstacle if the program is beyond what a Graph can say.
std::unique_ptr<Graph> extract(Frame &frame, const Program &program,
                               const Program &source);

} // namespace memproof::oracle::dataflow
