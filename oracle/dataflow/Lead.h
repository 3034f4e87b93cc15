// Where a proof by dataflow has failed, as something that a test can try.
//
// A whole run of a large kernel takes too long. But one cell of its outcome
// depends on few iterations, and a race or a fault takes one or two. Control
// does not depend on data in a kernel that has a Graph, so the other iterations
// can be left out.
#pragma once

#include "oracle/program/Focus.h"
#include "oracle/program/Program.h"

namespace memproof::oracle {

struct Lead {
  /// Per parameter: its sizes, or its value if it is an integer.
  std::vector<llvm::SmallVector<int64_t, 4>> numbers;
  /// They run just those iterations. There is no source if the problem has
  /// none.
  std::shared_ptr<const Program> source, target;
  Focus focus;
};

} // namespace memproof::oracle
