#pragma once

#include "llvm/ADT/SmallVector.h"

namespace memproof::oracle {

/// The one part of an outcome that counts in a run of some iterations.
struct Focus {
  enum class Kind : uint8_t { Fault, Race, Argument, Result };
  Kind kind = Kind::Fault;
  unsigned index = 0;
  /// A lane has its place in row-major order.
  llvm::SmallVector<uint64_t, 4> cell = {};
};

} // namespace memproof::oracle
