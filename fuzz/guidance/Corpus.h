// The inputs that showed a new feature, and new inputs bred from them.
#pragma once

#include "fuzz/guidance/Features.h"

#include "llvm/ADT/BitVector.h"

#include <random>

namespace memproof::fuzz {

using Bytes = std::vector<uint8_t>;

/// It only grows, and by no more entries than there are features.
struct Corpus {
  struct Entry {
    /// Of the kernel in its campaign.
    uint64_t number;
    Bytes bytes;
  };

  /// In the order of their numbers.
  std::vector<Entry> entries;
  llvm::BitVector seen{kFeatureCount};

  /// Keeps `entry` if one of `features` is new.
  void offer(Entry entry, llvm::ArrayRef<Feature> features);

  /// A variation of the entries numbered below `horizon`, if there are any. Its
  /// first `fixed` bytes are those of one of them.
  std::optional<Bytes> breed(uint64_t horizon, size_t fixed,
                             std::mt19937_64 &random) const;
};

} // namespace memproof::fuzz
