// Lets a symbolic run take a few arbitrary trips of a loop in place of all.
//
// Before each of those trips, and after the last, the machine comes to a *cut
// point*. The cutter looks at the state there, and replaces whatever the loop
// can change by unknowns. check/Induction.h makes a proof of that.
#pragma once

#include "oracle/machine/Thread.h"

namespace memproof::oracle {

template <typename D>
class LoopCutter {
public:
  using Word = typename D::Word;
  struct State {
    Run<D> &run;
    Memory<D> &memory;
    Thread<D> &thread;
  };

  virtual ~LoopCutter() = default;

  /// A run begins.
  virtual void restart() = 0;
  /// The root thread has come to `loop`. Gives whether it is to be cut.
  virtual bool enter(const Loop &loop) = 0;
  /// At a cut point of the innermost such loop. Gives the number of the trip
  /// that follows, or nothing after the last.
  virtual std::optional<Word> cut(State state) = 0;
  /// That trip runs where `guard` holds. After the last cut point of a `while`,
  /// this is where it would go on.
  virtual void noteTrip(const Run<D> &run, Word guard) = 0;
  virtual void noteStore(unsigned space, Word address, unsigned bytes) = 0;
};

} // namespace memproof::oracle
