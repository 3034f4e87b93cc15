// The values that a statement can use, and what is known about them.
#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Value.h"

#include <vector>

namespace memproof::fuzz {

using Shape = llvm::SmallVector<int64_t, 2>;
using MemRefValue = mlir::TypedValue<mlir::MemRefType>;

struct Buffer {
  /// Bit 0 stands for all arguments; each allocation has a bit of its own.
  using Roots = uint64_t;
  static constexpr Roots kArguments = 1;
  /// Not a root, but passed on like one: two of its cells may be the same.
  static constexpr Roots kSelfOverlap = Roots{1} << 63;

  MemRefValue value;
  Roots roots = kArguments;

  mlir::MemRefType type() const { return value.getType(); }
  bool mayOverlapItself() const { return (roots & kSelfOverlap) != 0; }
};

/// An index that is known to lie in [0, limit).
struct Counter {
  mlir::Value value;
  int64_t limit;
};

struct Scope {
  std::vector<Buffer> buffers;
  /// Arguments of one dimension whose size is dynamic.
  std::vector<MemRefValue> ragged;
  std::vector<Counter> counters;
  /// Integers and indices about which nothing is known.
  std::vector<mlir::Value> scalars;
  std::vector<mlir::Value> tiles;
  /// The heap allocations of the current block that are still live.
  std::vector<Buffer> owned;
};

} // namespace memproof::fuzz
