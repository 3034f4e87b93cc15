// What a user states of a launch that the IR does not show.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace memproof::oracle {

using Dim3 = std::array<int64_t, 3>;

inline constexpr unsigned kLargestSubgroup = 64;

struct LaunchOptions {
  /// For a kernel that is an entry point; they override its `known_*` sizes.
  std::optional<Dim3> gridSize = {}, blockSize = {};
  std::optional<uint32_t> dynamicSharedBytes = {};
  /// For all launches. It is a power of two, and at most kLargestSubgroup.
  std::optional<unsigned> subgroupSize = {};
};

} // namespace memproof::oracle
