// What a kernel costs, without running it on data. The counts are those of the
// interpreter, which a property test holds them to.
#pragma once

#include "passes/support/Remarks.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/IR/ConstantRange.h"

#include <map>
#include <variant>

namespace memproof {

/// Both ends included. The arithmetic saturates.
struct Bound {
  static constexpr uint64_t kUnbounded = UINT64_MAX;
  uint64_t least = 0, most = 0;

  static Bound exactly(uint64_t count) { return {count, count}; }
  bool isExact() const { return least == most && most != kUnbounded; }
  bool contains(uint64_t count) const {
    return least <= count && count <= most;
  }

  Bound operator+(Bound other) const {
    return {llvm::SaturatingAdd(least, other.least),
            llvm::SaturatingAdd(most, other.most)};
  }
  Bound &operator+=(Bound other) { return *this = *this + other; }
  Bound operator*(Bound other) const {
    return {llvm::SaturatingMultiply(least, other.least),
            llvm::SaturatingMultiply(most, other.most)};
  }
  Bound hull(Bound other) const {
    return {std::min(least, other.least), std::max(most, other.most)};
  }
  bool operator==(const Bound &) const = default;

  /// "12", "4..12" or "4..".
  std::string str() const;
};

struct CostCounts {
  Bound instructions, globalLoads, globalStores, sharedLoads, sharedStores,
      barriers;
  /// Of the lenient machine, whichever model the other counts are for.
  Bound steps;
};

inline constexpr auto kCostCounts =
    std::to_array<std::pair<llvm::StringLiteral, Bound CostCounts::*>>(
        {{"instructions", &CostCounts::instructions},
         {"steps", &CostCounts::steps},
         {"global_loads", &CostCounts::globalLoads},
         {"global_stores", &CostCounts::globalStores},
         {"shared_loads", &CostCounts::sharedLoads},
         {"shared_stores", &CostCounts::sharedStores},
         {"barriers", &CostCounts::barriers}});

struct Cost {
  /// On every input on which the kernel is defined.
  CostCounts counts;
  uint64_t liveValues = 0;
  /// The limit on work was hit, so some bounds are wider than they need be.
  bool isCoarse = false;
};

struct CostOptions {
  bool hasLenientBarriers = false;
  /// By position: the range of an integer argument, or of each size of a
  /// memref.
  std::map<unsigned, llvm::SmallVector<llvm::ConstantRange, 1>> arguments;
  /// Of a gpu.func that does not state its own.
  std::optional<std::array<int64_t, 3>> gridSize, blockSize;
};

std::variant<Cost, Obstacle> estimateCost(mlir::FunctionOpInterface function,
                                          const CostOptions &options);

/// The most values, constants aside, that one thread holds at once.
uint64_t peakOfLiveValues(mlir::FunctionOpInterface function);

} // namespace memproof
