// The kernels of the proof benchmarks, as text.
#pragma once

#include <optional>
#include <string>

namespace memproof::bench {

enum class Matmul : uint8_t {
  Plain,
  Tiled,
  /// Tiled, but one cell misses one product.
  WrongCell,
};

/// C += A B, on square `f32` matrices that do not overlap. Without `size`, it
/// is dynamic.
std::string matmul(Matmul form, std::optional<unsigned> size = 128);

/// B[i] = 3 A[i] + 1 in straight-line code, where A and B may overlap: all of
/// A is read first, and the results wait in a buffer or in values.
std::string staged(unsigned cells, bool hasBuffer);

/// `count` small functions, in each of which `cse` finds a load to remove.
std::string manyFunctions(unsigned count);

} // namespace memproof::bench
