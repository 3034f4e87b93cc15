// Decides for each tile whether it gets a register per lane or a buffer, and
// for each Map whether it is unrolled or stays a loop. That changes only the
// cost.
//
// A tile needs a buffer if it is large, has a dynamic size, is sliced, updated
// or copied, or is read at places that only a run knows. A Map stays a loop if
// it is large or its result has a buffer, and then the tiles that it reads need
// one.
#pragma once

#include "oracle/kernel/Kernel.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseSet.h"

namespace memproof::oracle {

/// The most points of a Map that is unrolled, those of Maps inside included.
inline constexpr uint64_t kMostUnrolled = uint64_t{1} << 16;

struct Placement {
  /// It unrolls less than `mostUnrolled` allows if the program would be huge.
  Placement(const Kernel &kernel, uint64_t mostUnrolled);

  /// By the index in Kernel::tiles.
  llvm::BitVector hasBuffer;
  llvm::DenseSet<const ops::Map *> loops;
};

} // namespace memproof::oracle
