// The machine's side of LoopCutter.h.
#pragma once

#include "oracle/machine/Machine.h"

namespace memproof::oracle {

/// To be called once the frame of `loop` is open.
template <typename D>
bool Machine<D>::cuts(Th &thread, const Loop &loop) {
  return thread.frames.back().isCut =
             inputs.cutter && &thread == &root && inputs.cutter->enter(loop);
}

template <typename D>
void Machine<D>::cut(Th &thread, const Loop &loop) {
  Frame<D> &frame = thread.frames.back();
  if (frame.trip++ != 0) {
    llvm::SmallVector<Val, 8> next;
    for (auto [carried, yielded] : llvm::zip(loop.carried, loop.yielded))
      next.push_back(choose(frame.active, thread[yielded], thread[carried]));
    for (auto [carried, value] : llvm::zip(loop.carried, next))
      thread[carried] = value;
  }
  frame.tripNumber = inputs.cutter->cut({run, memory, thread});
}

template <typename D>
bool Machine<D>::enterAnyTrip(Th &thread, const Loop &loop) {
  Frame<D> &frame = thread.frames.back();
  const std::optional<Word> last = frame.tripNumber;
  cut(thread, loop);
  if (!frame.tripNumber) {
    inputs.cutter->noteTrip(run, d.truth(false));
    for (auto [result, carried] : llvm::zip(loop.results, loop.carried))
      thread[result] = thread[carried];
    leave(thread);
    return false;
  }
  const auto [exists, counter] = frame.trips.anyTrip(d, *frame.tripNumber);
  narrow(thread,
         last ? d.both(exists, d.below(*last, *frame.tripNumber)) : exists);
  thread[loop.range.counter] = defined(counter);
  inputs.cutter->noteTrip(run, thread.guard);
  return true;
}

/// Gives whether the body of a `while` runs. After the last cut point, only the
/// states in which it does not are followed.
template <typename D>
bool Machine<D>::testAnyTrip(Th &thread, Word condition) {
  const Frame<D> &frame = thread.frames.back();
  inputs.cutter->noteTrip(run, d.both(thread.guard, condition));
  if (frame.tripNumber) {
    narrow(thread, d.both(frame.active, condition));
    return true;
  }
  run.exclude(d.both(thread.guard, condition));
  leave(thread);
  return false;
}

} // namespace memproof::oracle
