// The cost of all iterations or threads of an op, from a few runs of its body.
//
// The body is first run once, with its counters standing for all their values.
// If no branch was left open by them, that one run is multiplied. Otherwise the
// range is halved. So a large, regular launch takes a few runs, and only data
// leaves a count between bounds.
#pragma once

#include "passes/analysis/Trips.h"
#include "passes/cost/Values.h"

namespace memproof {

/// One counter of a loop or a launch.
struct Dimension {
  CountedRange range;
  /// Of its bounds.
  Known causes;
  /// If the range is constant, the trips from `first` to before `end`.
  uint64_t first = 0, end = range.mostTrips();

  Bound trips() const;
};
using Dimensions = llvm::SmallVector<Dimension, 3>;

Bound pointsIn(const Dimensions &box);

class BoxDivider {
public:
  /// Is given the counters, and may divide boxes of its own.
  using Body = llvm::function_ref<Work(Knowns)>;

  /// Runs `body` on parts of the box, in order, until each part is uniform.
  void divide(const Dimensions &box, Body body,
              std::vector<WorkClass> &classes);
  Work sumOver(const Dimensions &box, Body body);

  /// Once too many ops have been run, boxes are no longer split, so the bounds
  /// stay wide.
  void countOp() { ++ops; }
  bool isOverBudget() const { return ops > kMostOps; }

private:
  static constexpr uint64_t kMostOps = 5'000'000;

  /// The counters of the boxes that are being divided.
  unsigned depth = 0;
  uint64_t ops = 0;
};

} // namespace memproof
