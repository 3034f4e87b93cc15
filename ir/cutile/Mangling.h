// What cutile-python promises of a kernel's arguments. It says so only in the
// name of the entry, such as `add_Kt1_A2f32_1l0_2t1_g0_Si32`.
#pragma once

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <vector>

namespace memproof::cutile {

/// It is passed as a pointer, its sizes and its strides.
struct ArrayContract {
  struct Axis {
    std::optional<int64_t> size, stride, leastStride;
    int64_t sizeMultiple = 1, strideMultiple = 1;
  };

  llvm::SmallVector<Axis, 2> axes;
  /// In bytes.
  int64_t alignment = 1;
  /// It overlaps only the arrays with which it shares one.
  llvm::SmallVector<int64_t, 1> aliasGroups;
  bool overlapsItself = false;
  bool isUnsigned = false;
};

struct MangledName {
  llvm::StringRef kernel;
  /// Nothing for a scalar. Constants are not passed, and are left out.
  std::vector<std::optional<ArrayContract>> parameters;
  /// What has stopped the reading of the name, such as "a list of arrays".
  const char *obstacle = nullptr;
};

/// Nothing if `name` is no such name.
std::optional<MangledName> demangle(llvm::StringRef name);

} // namespace memproof::cutile
