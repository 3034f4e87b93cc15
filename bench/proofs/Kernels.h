// The kernels of the proof benchmarks, as text.
#pragma once

#include <string>

namespace memproof::bench {

enum class Matmul : uint8_t {
  Plain,
  Tiled,
  /// Tiled, but one cell misses one product.
  WrongCell,
};

/// C += A B, on 128 x 128 `f32` matrices that do not overlap.
std::string matmul(Matmul form);

/// B[i] = 3 A[i] + 1 in straight-line code, where A and B may overlap: all of
/// A is read first, and the results wait in a buffer or in values.
std::string staged(unsigned cells, bool hasBuffer);

/// `count` small functions, in each of which `cse` finds a load to remove.
std::string manyFunctions(unsigned count);

} // namespace memproof::bench
