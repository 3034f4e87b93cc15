// The cost of a stretch of code, and how stretches combine.
#pragma once

#include "passes/cost/Cost.h"

namespace memproof {

inline constexpr Bound kOnce{1, 1};

/// A bit for each id or counter that stands for a whole range of its values.
using Variables = uint64_t;

struct Work {
  CostCounts counts;
  /// The branches that the thread takes, each of which ends its step.
  Bound branches;
  /// The same between its barriers. Empty if it is open how many there are.
  std::vector<Bound> phases{Bound()};
  /// With fewer values for these, the bounds could be tighter.
  Variables splits = 0;

  void takeBranches(Bound count);
  void waitAtBarrier();

  void append(const Work &next);
  Work repeated(Bound times) const;
  Work either(const Work &other) const;
  /// As the thread sees it that started it and waits for it.
  Work detached() const;
};

/// A loop jumps to skip its body, and to go round again. Each of the `count`
/// trips in `trips` has been charged a jump back.
Work asLoop(Work trips, Bound count);

/// Iterations or threads that all cost the same.
struct WorkClass {
  Work each;
  Bound count;
};

/// Adds the steps, and the barriers that waiting threads execute again.
Work workOfBlock(llvm::ArrayRef<WorkClass> threads, bool hasLenientBarriers);

} // namespace memproof
