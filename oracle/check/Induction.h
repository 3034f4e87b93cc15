// Proves a claim for all trip counts, if both sides have the same loops.
//
// Both take an arbitrary trip of each loop, from an arbitrary state that they
// share; see machine/LoopCutter.h. The solver shows that they run the same
// trips, and that at each cut point the target's state refines the source's.
// The usual queries about faults and outcomes do the rest.
//
// That is sound. Take the first place at which a real run of the target
// deviates, and give the unknowns the values that the source really has. The
// source is defined on those, so the queries see the deviation.
//
// Tokens need two trips, so that a race between any two can show. The trips
// between them can only add order, since the second has to yield tokens that
// follow those of the first.
#pragma once

#include "oracle/check/CutPoints.h"
#include "oracle/check/Search.h"

namespace memproof::oracle {

class Induction {
public:
  /// With `cutsLongLoops`, also those whose trip count is known.
  Induction(const Problem &problem, bool cutsLongLoops);

  LoopCutter<Terms> &cutterOf(bool isTarget) {
    return isTarget ? target : *source;
  }

  bool cutsLoops() const { return !target.loops.empty(); }

  enum class Progress : uint8_t {
    /// The runs of `claim` stand for all trips.
    Holds,
    /// It has learnt what to cut or to forget, and the runs have to be made
    /// anew.
    Again,
    Stuck,
  };
  /// To be called when both sides have run.
  Progress check(Claim &claim, Search &search);

  /// Once it is stuck.
  std::string obstacle;

private:
  Progress stuck(std::string why);
  bool addCutLoops(const Claim &claim);
  bool addChangedSlots(Terms &terms);
  std::optional<Slot> guessPartner(Terms &terms, unsigned loop,
                                   const Slot &slot);
  Term breaksLockstep(Terms &terms) const;
  Term breaksPair(Terms &terms, unsigned loop, const Slot &ours,
                  const Slot &theirs);
  Progress checkPairs(Claim &claim, Search &search);

  const Problem &problem;
  std::optional<CutPoints> source;
  CutPoints target;
  unsigned rounds = 0;
};

} // namespace memproof::oracle
