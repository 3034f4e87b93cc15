// The choices that tell one run from the next.
//
// The first run lets every atomic happen where it stands. If that shows atomics
// whose order matters, they are marked as contended and the search starts over,
// with a choice wherever several contended atomics are ready. Runs then walk
// the tree of choices depth first, until no run marks anything new.
#pragma once

#include "oracle/program/Program.h"

#include "llvm/ADT/DenseSet.h"

#include <optional>
#include <random>
#include <vector>

namespace memproof::oracle {

class Schedule {
public:
  /// If `isFixed` there is one run only, and its atomics do synchronize.
  explicit Schedule(bool isFixed) : isFixed(isFixed) {}

  /// Which of `count` alternatives this run takes.
  unsigned choose(unsigned count) {
    if (count < 2 || isFixed)
      return 0;
    if (random)
      return prefersLast ? count - 1 : (*random)() % count;
    if (depth == path.size())
      path.push_back({0, count});
    return path[depth++].taken;
  }

  /// Notes that the order of an atomic op matters.
  void contend(int32_t atomic) {
    if (!isFixed && !isContended(atomic))
      discovered.insert(atomic);
  }
  bool isContended(int32_t atomic) const { return contended.contains(atomic); }
  /// Notes that a thread spins in a loop on some inputs only. The other threads
  /// would wait for it on all, so its tests become choices.
  void split(LoopId loop) {
    if (!isFixed)
      hasNewSplit |= splitLoops.insert(loop).second;
  }
  bool isSplit(LoopId loop) const { return splitLoops.contains(loop); }
  bool isExploring() const { return !contended.empty(); }
  /// Whether the run is one order, and does not stand for all.
  bool isOneOrder() const { return isFixed || isExploring(); }

  /// Going by the choices of the last run.
  bool mayHaveMoreThan(uint64_t most) const {
    uint64_t runs = 1;
    for (const Choice &choice : path)
      runs = llvm::SaturatingMultiply<uint64_t>(runs, choice.count);
    return runs > most;
  }

  /// One run that is no part of the walk. The first lets each thread go as far
  /// as it can, and the others choose at random.
  Schedule sample(unsigned number) const {
    Schedule other = *this;
    other.random.emplace(number);
    other.prefersLast = number == 0;
    return other;
  }
  bool isSample() const { return random.has_value(); }

  /// If the last run found new contention, takes it on and starts over.
  bool restartIfContended() {
    if (!std::exchange(hasNewSplit, false) && discovered.empty())
      return false;
    contended.insert_range(discovered);
    discovered.clear();
    path.clear();
    depth = 0;
    return true;
  }

  /// Moves on to the next run, if there is one.
  bool advance() {
    while (!path.empty() && ++path.back().taken == path.back().count)
      path.pop_back();
    depth = 0;
    return !path.empty();
  }

private:
  struct Choice {
    unsigned taken, count;
  };

  bool isFixed;
  std::vector<Choice> path;
  size_t depth = 0;
  llvm::DenseSet<int32_t> contended, discovered;
  llvm::DenseSet<LoopId> splitLoops;
  bool hasNewSplit = false;
  std::optional<std::minstd_rand> random;
  bool prefersLast = false;
};

} // namespace memproof::oracle
