// The inputs that showed a new feature: a few that do much of what a campaign
// did.
#pragma once

#include "fuzz/corpus/Features.h"

#include "llvm/ADT/BitVector.h"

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
};

} // namespace memproof::fuzz
