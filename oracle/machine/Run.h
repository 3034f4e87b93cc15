// The books of one run: its faults, its bounds and its limits.
#pragma once

#include "oracle/machine/Outcome.h"
#include "support/Child.h"

#include "llvm/ADT/DenseSet.h"

namespace memproof::oracle {

template <typename D>
class Run {
  using Word = typename D::Word;

public:
  Run(D &d, const Program &program, const RunOptions &options)
      : d(d), program(program), options(options) {
    const Word no = d.truth(false);
    outcome.applies = d.truth(true);
    outcome.outside = outcome.aborts = no;
    outcome.callCount = outcome.leaks = d.index(0);
    outcome.coverage.assign(program.repetitions.size(), {no, no});
    outcome.order = std::make_shared<Order<D>>(d);
  }

  Order<D> &order() { return *outcome.order; }
  bool isStopped() const { return outcome.isStopped; }

  /// The run is undefined where both conditions hold. Returns whether `broken`
  /// always does, in which case the caller skips what it was about to do.
  /// `explain` may add detail to the fault of a concrete run.
  template <typename Explain>
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool faultIf(Word guard, Word broken,
                                            FaultKind kind, LocationId location,
                                            Explain explain) {
    if (LLVM_LIKELY(d.isFalse(broken)))
      return false;
    [[maybe_unused]] Fault<Word> *fault =
        record(d.both(guard, d.assume(guard, broken)), kind, location);
    if constexpr (!D::kSymbolic)
      if (fault)
        explain(*fault);
    return d.isTrue(broken);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE bool
  faultIf(Word guard, Word broken, FaultKind kind, LocationId location) {
    return faultIf(guard, broken, kind, location, [](Fault<Word> &) {});
  }

  /// Ends a run that is surely undefined. After a cut nothing is sure, and what
  /// follows may yet show atomics whose other orders are not cut.
  void stopIf(Word isUndefined) {
    outcome.isStopped |=
        d.isTrue(unlessAborted(isUndefined)) && d.isFalse(outcome.outside);
  }

  /// Nothing happens after an assertion has failed.
  Word unlessAborted(Word when) { return d.butNot(when, outcome.aborts); }

  void abort(Word when, LocationId at, bool isInThread) {
    if (d.isFalse(when) || options.survivesAborts || outcome.isStopped)
      return;
    outcome.aborts = d.either(outcome.aborts, when);
    outcome.lastAssertion = at;
    outcome.abortsInThread |= isInThread;
    outcome.isStopped = d.isTrue(outcome.aborts);
  }

  void meet(Ambiguity kind, Word when, LocationId at) {
    when = unlessAborted(when);
    auto &met = outcome.ambiguities;
    if (!d.isFalse(when) && (met.empty() || met.back().when != when))
      met.push_back({when, kind, at});
  }

  void exclude(Word when) {
    when = unlessAborted(when);
    if (d.isFalse(when))
      return;
    outcome.exclusions.push_back(when);
    leave(when);
  }

  void cut(Word when, LoopId loop) {
    when = unlessAborted(when);
    if (d.isFalse(when))
      return;
    outcome.cuts.push_back({when, loop, outcome.faults.size()});
    leave(when);
  }

  void stray(Word when) {
    when = unlessAborted(when);
    if (!d.isFalse(when))
      outcome.strays.push_back({when, {}, outcome.faults.size()});
    outcome.isStopped |= d.isTrue(when);
  }

  /// Notes that trip number `trip` of `loop` runs where `guard` holds.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void enterTrip(LoopId loop, uint64_t trip,
                                              Word guard) {
    const auto index = static_cast<uint32_t>(loop);
    if (trip < 2) {
      Word &covered = outcome.coverage[index][trip];
      covered = d.either(covered, unlessAborted(guard));
    }
    if (trip >= outcome.longestLoop && !program.repetitions[index].trips)
      outcome.longestLoop = trip + 1;
  }

  void note(const Event &event) {
    if constexpr (!D::kSymbolic)
      events.push_back(event);
  }

  /// Accounts for work, and stops the run at a limit.
  LLVM_ATTRIBUTE_ALWAYS_INLINE void spend(uint64_t steps) {
    outcome.steps += steps;
    if (LLVM_UNLIKELY(outcome.steps >= nextCheck))
      checkLimits();
  }

  /// Setting up a run costs about a step for each instruction.
  Seconds workDone() const {
    return static_cast<double>(outcome.steps + program.code.size()) *
           (D::kSymbolic ? work::kSymbolicStep : work::kConcreteStep);
  }

  void giveUp(std::string limit) {
    if (!outcome.isStopped)
      outcome.limit = std::move(limit);
    outcome.isStopped = true;
  }

  D &d;
  const Program &program;
  const RunOptions &options;
  Outcome<D> outcome;
  std::vector<Event> events;

private:
  Fault<Word> *record(Word when, FaultKind kind, LocationId location) {
    when = unlessAborted(when);
    if (d.isFalse(when) || outcome.isStopped)
      return nullptr;
    const bool endsRun = !options.survivesFaults || kind == FaultKind::Race ||
                         isDivergence(kind) || kind == FaultKind::NeverEnds;
    if (endsRun)
      stopIf(when);
    if (!seen.insert(when).second && !outcome.isStopped)
      return nullptr;
    outcome.faults.push_back({kind, location, when, outcome.outside, {}, {}});
    outcome.faults.back().poisonSources = outcome.poisonSources;
    return &outcome.faults.back();
  }

  void leave(Word when) {
    outcome.outside = d.either(outcome.outside, when);
    outcome.isStopped |= d.isTrue(outcome.outside);
  }

  void checkLimits() {
    constexpr uint64_t kStepsBetweenChecks = D::kSymbolic ? 1 << 10 : 1 << 16;
    // Asking for the memory in use takes a system call or three.
    constexpr uint64_t kChecksBetweenMeasures = 16;
    nextCheck = std::min(outcome.steps + kStepsBetweenChecks, options.maxSteps);
    if (outcome.steps >= options.maxSteps)
      giveUp("'" + program.name + "' ran for more than " +
             std::to_string(options.maxSteps) + " steps (--max-steps)");
    else if (options.budget.isSpent(workDone()))
      giveUp(options.budget.ranOut("running '" + program.name + "'"));
    else if (++checks % kChecksBetweenMeasures == 0 &&
             residentBytes() > options.maxMemory)
      giveUp("memory ran out while running '" + program.name +
             "' (--max-memory)");
  }

  llvm::SmallDenseSet<Word, 8> seen;
  uint64_t nextCheck = 0, checks = 0;
};

} // namespace memproof::oracle
