// Edits that change what a kernel does.
#pragma once

#include "tests/support/Samples.h"

namespace memproof::differential {

using namespace test;

/// Removes some barriers of a launch, or puts one under a condition on a thread
/// or block id. The result may be racy, divergent, both or neither.
void disturbBarriers(mlir::ModuleOp module, Random &random);

/// A change to the outside tool's copy alone, which a comparison must notice.
enum class Alteration : uint8_t {
  None,
  /// Every `memref.store` of an integer stores one more.
  Stores,
  /// Every integer that a function returns is one more.
  Results,
  /// There are no barriers.
  Barriers,
};

void alter(mlir::ModuleOp module, Alteration alteration);

} // namespace memproof::differential
