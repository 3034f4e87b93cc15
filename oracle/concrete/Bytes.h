// Sparse, little-endian memory in which each byte may be poison.
#pragma once

#include "oracle/machine/Inputs.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <array>
#include <bit>
#include <memory>

namespace memproof::oracle {

/// Accesses are of 1, 2, 4 or 8 bytes, and aligned.
class Bytes {
  static_assert(std::endian::native == std::endian::little);

public:
  /// All zeros.
  Bytes() = default;

  /// All poison.
  template <typename Domain>
  static Bytes fresh(Domain &, unsigned) {
    Bytes bytes;
    bytes.startsAsPoison = true;
    return bytes;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Value<uint64_t> load(uint64_t address,
                                                    unsigned bytes) const {
    const std::optional<uint32_t> index = find(address / kPageBytes);
    const uint64_t at = address % kPageBytes;
    if (!index)
      return {(initialWord(address) >> (8 * (at % 8))) & maskOf(8 * bytes),
              startsAsPoison};
    const Page &page = pages[*index];
    return {(page.words[at / 8] >> (8 * (at % 8))) & maskOf(8 * bytes),
            ((page.poison[at / 64] >> (at % 64)) & maskOf(bytes)) != 0};
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE void store(uint64_t address, unsigned bytes,
                                          Value<uint64_t> value,
                                          uint64_t /*guard*/ = 1) {
    const std::optional<uint32_t> index = find(address / kPageBytes);
    Page &page = index ? pages[*index] : addPage(address / kPageBytes);
    const uint64_t at = address % kPageBytes;
    auto replace = [](uint64_t &word, unsigned shift, uint64_t mask,
                      uint64_t bits) {
      word = (word & ~(mask << shift)) | ((bits & mask) << shift);
    };
    replace(page.words[at / 8], 8 * (at % 8), maskOf(8 * bytes), value.bits);
    replace(page.poison[at / 64], at % 64, maskOf(bytes), -value.poison);
  }

  /// Its length is a prime, so that no usual stride meets one value only.
  using Pattern = std::array<uint64_t, 8191>;

  /// Repeats `pattern` over the words from `begin` to `end`, but for the pages
  /// that have been stored to. That takes no memory, however long they are.
  void fill(uint64_t begin, uint64_t end,
            std::shared_ptr<const Pattern> pattern) {
    fills.insert(fills.begin(),
                 {begin & -8, (end + 7) & -8, std::move(pattern)});
  }

  /// Calls `visit` with each aligned unit of `granule` bytes in which the two
  /// differ, in rising order, until it returns true. They have the same fills.
  void forEachDifference(const Bytes &other, unsigned granule,
                         llvm::function_ref<bool(uint64_t)> visit) const;

private:
  static constexpr uint64_t kPageBytes = 256;

  struct Page {
    uint64_t number;
    std::array<uint64_t, kPageBytes / 8> words;
    /// A bit per byte.
    std::array<uint64_t, kPageBytes / 64> poison;
    bool operator==(const Page &) const = default;
  };

  LLVM_ATTRIBUTE_ALWAYS_INLINE std::optional<uint32_t>
  find(uint64_t number) const {
    // Small allocations mostly have their pages in order.
    if (number < pages.size() && pages[number].number == number)
      return number;
    const auto found = indices.find(number);
    if (found == indices.end())
      return std::nullopt;
    return found->second;
  }

  Page &addPage(uint64_t number);

  uint64_t initialWord(uint64_t address) const {
    for (const Fill &fill : fills)
      if (address - fill.begin < fill.end - fill.begin)
        return (*fill.pattern)[address / 8 % fill.pattern->size()];
    return 0;
  }

  struct Fill {
    uint64_t begin, end;
    std::shared_ptr<const Pattern> pattern;
  };
  /// The latest first.
  std::vector<Fill> fills;

  llvm::SmallDenseMap<uint64_t, uint32_t, 2> indices;
  std::vector<Page> pages;
  bool startsAsPoison = false;
};

} // namespace memproof::oracle
