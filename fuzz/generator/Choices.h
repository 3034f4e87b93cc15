// Bytes as a sequence of decisions. Seeds, a fuzzer's input and a property test
// all come down to this.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <random>
#include <vector>

namespace memproof::fuzz {

/// It never fails: past its end every choice is the first, which is always the
/// simplest. So shorter and smaller bytes give simpler kernels.
class Choices {
public:
  explicit Choices(llvm::ArrayRef<uint8_t> bytes) : bytes(bytes) {}

  /// From 0 to `count` - 1, for a `count` of at most 256.
  unsigned below(size_t count) {
    if (count <= 1 || position == bytes.size())
      return 0;
    return bytes[position++] % count;
  }

  /// Inclusive.
  int64_t between(int64_t low, int64_t high) {
    return low + below(high - low + 1);
  }

  bool oneIn(unsigned count) { return below(count) == count - 1; }

  template <typename Range>
  auto among(const Range &options) {
    return *(std::begin(options) + below(std::size(options)));
  }
  template <typename T>
  T among(std::initializer_list<T> options) {
    return options.begin()[below(options.size())];
  }

  size_t consumed() const { return position; }

private:
  llvm::ArrayRef<uint8_t> bytes;
  size_t position = 0;
};

/// The same on every platform, and more than a kernel uses.
inline std::vector<uint8_t> bytesOfSeed(uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<uint8_t> bytes(1024);
  for (uint8_t &byte : bytes)
    byte = random() >> 56;
  return bytes;
}

} // namespace memproof::fuzz
