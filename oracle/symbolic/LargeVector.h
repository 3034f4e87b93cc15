// A vector for hundreds of megabytes that are read in no order.
#pragma once

#include "llvm/Support/MemAlloc.h"

#include <sys/mman.h>
#include <vector>

namespace memproof::oracle {

/// Asks for huge pages, without which most of the time goes to missing the TLB.
template <typename T>
struct HugePageAllocator {
  using value_type = T;
  static constexpr size_t kHugePage = size_t{2} << 20;

  static size_t alignmentFor(size_t count) {
    return count * sizeof(T) < kHugePage ? alignof(T) : kHugePage;
  }
  T *allocate(size_t count) {
    void *memory =
        llvm::allocate_buffer(count * sizeof(T), alignmentFor(count));
    if (alignmentFor(count) == kHugePage)
      madvise(memory, count * sizeof(T), MADV_HUGEPAGE);
    return static_cast<T *>(memory);
  }
  void deallocate(T *memory, size_t count) {
    llvm::deallocate_buffer(memory, count * sizeof(T), alignmentFor(count));
  }
  bool operator==(const HugePageAllocator &) const = default;
};

template <typename T>
using LargeVector = std::vector<T, HugePageAllocator<T>>;

} // namespace memproof::oracle
