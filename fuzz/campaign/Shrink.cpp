#include "fuzz/campaign/Shrink.h"

#include <algorithm>
#include <utility>

std::vector<uint8_t> memproof::fuzz::shrink(std::vector<uint8_t> bytes,
                                            size_t size, Judge judge) {
  bool isShrinking = true;
  auto attempt = [&](std::vector<uint8_t> candidate) {
    const std::optional<size_t> smaller =
        candidate == bytes ? std::nullopt : judge(candidate, size);
    if (!smaller)
      return false;
    bytes = std::move(candidate);
    size = *smaller;
    return isShrinking = true;
  };
  auto without = [&](size_t at, size_t count) {
    std::vector<uint8_t> candidate(bytes.data(), bytes.data() + at);
    candidate.insert(candidate.end(), bytes.data() + at + count,
                     bytes.data() + bytes.size());
    return candidate;
  };

  while (std::exchange(isShrinking, false)) {
    for (const size_t count : {32, 16, 12, 8, 7, 6, 5, 4, 3, 2, 1})
      for (size_t at = 0; at + count <= bytes.size();)
        at += attempt(without(at, count)) ? 0 : 1;
    for (size_t at = 0; at < bytes.size(); ++at)
      for (const int value : {0, bytes[at] - 1}) {
        std::vector<uint8_t> candidate = bytes;
        candidate[at] = std::max(value, 0);
        attempt(std::move(candidate));
      }
  }
  return bytes;
}
