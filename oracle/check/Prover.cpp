#include "oracle/check/Prover.h"

#include "oracle/check/Induction.h"

#include "llvm/ADT/StringMap.h"

using namespace memproof;
using namespace memproof::oracle;

using Found = SearchResult::Kind;

static Decision unknown(std::string reason) {
  return {Verdict::Unknown, std::move(reason), {}, {}};
}

static bool agrees(const Trial &trial) {
  return trial.result == Trial::Result::Agrees;
}

std::vector<std::pair<Location, unsigned>>
oracle::tripsToCover(const Problem &problem) {
  std::vector<std::pair<Location, unsigned>> all;
  for (const Program *program : {problem.source, &problem.target})
    if (program)
      for (const Repetition &loop : program->repetitions)
        all.emplace_back(
            (*program)[loop.location],
            loop.kind == Repetition::Kind::Arm ? 0 : loop.tripsToCover());
  return all;
}

bool oracle::hasRepeated(const Problem &problem,
                         const Observations &observations) {
  for (auto [index, loop] : llvm::enumerate(problem.subject().repetitions))
    if (loop.kind == Repetition::Kind::For && observations.tripsOf(index) >= 2)
      return true;
  return false;
}

/// Whether ops of one kind have different fastmath flags. They may then compute
/// one term, of which only some uses are free to differ.
static bool mixesFlags(const Program &program) {
  llvm::DenseMap<LocationId, uint32_t> flags;
  for (const Instruction &instruction : program.code)
    flags[instruction.location] |=
        instruction.code == Opcode::UnspecifiedIf
            ? instruction.detail & ~(kAnyZeroLicence | kNaNBitsLicence)
            : 0;
  llvm::StringMap<uint32_t> byOp;
  return llvm::any_of(flags, [&](const auto &entry) {
    return byOp.try_emplace(program[entry.first].op, entry.second)
               .first->second != entry.second;
  });
}

namespace {

/// One attempt, within one bound on the source's trip counts.
class Attempt {
public:
  Attempt(const Problem &problem, uint64_t bound, Evidence &evidence,
          uint64_t &queries)
      : problem(problem), bound(bound), targetBound(bound), evidence(evidence),
        queries(queries), claim(problem), t(claim.terms),
        search(problem, claim, evidence, queries) {}

  Decision decide() {
    if (std::optional<std::string> limit = claim.runSource(bound))
      return unknown(*limit);
    if (strays(claim.strays(claim.source)))
      return {};
    if (!t.isFalse(claim.isCovered()))
      if (std::optional<Decision> decision = checkTarget())
        return std::move(*decision);

    if (!evidence.isDefinedWithin(bound)) {
      SearchResult witness =
          search.find("source-defined", claim.isCovered(), agrees);
      if (witness.kind == Found::Impossible) {
        wantsLargerBound = isCutReachable();
        return {Verdict::Vacuous, {}, bounds(), {}};
      }
      if (std::optional<Decision> decision = verdictOf(witness))
        return std::move(*decision);
    }

    if (std::optional<Decision> decision = findNewNondeterminism())
      return std::move(*decision);

    Decision decision{Verdict::Proved, {}, bounds(), {}};
    if (decision.bounds.trips) {
      findUncoveredLoops(decision.bounds.uncoveredLoops);
      wantsLargerBound = !decision.bounds.uncoveredLoops.empty();
      wantsGuesses = claim.hasGuessesBeyond(bound);
    }
    if (!t.isFalse(claim.isCovered())) {
      decision.trips = sureTrips();
      if (!problem.options.isQuick)
        findObservables();
      if (decision.bounds.trips || decision.bounds.size || problem.isOneShape)
        meetGoals();
      evidence.observations->copiedResults.merge(claim.copiedResults);
    }
    if (!decision.bounds.empty())
      decision.verdict = Verdict::Bounded;
    return incidental ? std::move(*incidental) : std::move(decision);
  }

  /// Gives nothing if it has to start over.
  std::optional<Decision> decideByInduction() {
    Induction &induction = *problem.induction;
    if (claim.runSource(bound) || claim.runTarget(bound))
      return unknown("too much work");
    if (strays(claim.strays(claim.source)) ||
        strays(t.both(claim.strays(claim.target), claim.isCovered())))
      return std::nullopt;
    const Induction::Progress progress = induction.check(claim, search);
    if (progress == Induction::Progress::Stuck)
      return unknown(induction.obstacle);
    if (progress == Induction::Progress::Again ||
        isNeeded(&Problem::blamesOverflow, "target-overflows",
                 t.both(claim.overflowsOnSmallInput(), claim.isCovered())))
      return std::nullopt;
    const std::optional<Term> isWrong = claim.isOutcomeWrong();
    if (!isWrong || claim.target.isTruncated || !bounds().empty())
      return unknown("schedules or inputs that are left out");
    if (!search.isImpossible(
            "target-undefined",
            t.both(claim.isTargetUndefined(), claim.isCovered())))
      return unknown("a fault that was not ruled out");
    if (!search.isImpossible("outcome-differs",
                             t.both(*isWrong, claim.isCovered())))
      return unknown("a difference in the outcome that was not ruled out");
    if (findNewNondeterminism())
      return unknown("a result that the target may leave open");
    evidence.observations->copiedResults.merge(claim.copiedResults);
    return Decision{Verdict::Proved, {}, {}, {}};
  }

  bool wantsLargerBound = false, wantsGuesses = false;
  /// If set, the decision does not count, and the proof has to start over with
  /// this switch on.
  bool Problem::*needs = nullptr;

private:
  bool isNeeded(bool Problem::*option, llvm::StringRef name, Term condition) {
    if (!(problem.*option) && search.isSatisfiable(name, condition))
      needs = option;
    return needs != nullptr;
  }

  bool strays(Term condition) {
    return isNeeded(&Problem::usesFlatAddresses, "leaves-grid", condition);
  }

  Decision unknownAt(LocationId at, const std::string &what) const {
    const Location &location = problem.target[at];
    Decision decision = unknown("line " + std::to_string(location.line) +
                                " of the target " + what);
    decision.location = location;
    return decision;
  }

  /// Whether an outcome that the source fixes may be open in the target.
  bool spreadsLicence() {
    Claim open(problem, Unspecified::Floats);
    Search own(problem, open, evidence, queries);
    if (open.runSource(bound) || open.runTarget(targetBound) ||
        (problem.induction &&
         problem.induction->check(open, own) != Induction::Progress::Holds))
      return true;
    const std::optional<Term> isWrong = open.isOutcomeWrong();
    return !isWrong ||
           !own.isImpossible(
               "licence-spreads",
               open.terms.both(
                   open.isCovered(),
                   open.terms.either(*isWrong, open.isTargetUndefined())));
  }

  /// Where the semantics allows several behaviours, the machine runs only one.
  /// A proof is then void if the target is nondeterministic where the source is
  /// not.
  std::optional<Decision> findNewNondeterminism() {
    if (const std::optional<LocationId> at = claim.findNewLicence())
      return unknownAt(*at, "leaves its result open, by a fastmath flag or in "
                            "the bits of a NaN, the sign of a zero or the "
                            "order of a reduction, where "
                            "the source does not");
    if (LocationId at{};
        search.isSatisfiable("reads-nan-bits",
                             t.both(claim.readsNaNBits(at), claim.isCovered())))
      return unknownAt(at, "may load the bits of a computed NaN as an integer, "
                           "and those are not fixed");
    if (claim.target.unexplored)
      return unknown("it holds but for " + *claim.target.unexplored +
                     ", which were not tried");
    if (!problem.source)
      return findNewAmbiguity();
    if (llvm::any_of(claim.target.outcomes,
                     [](const auto &run) { return !run.licensed.empty(); }) &&
        mixesFlags(*problem.source) && spreadsLicence())
      return unknown("the target may use the result of an op with a fastmath "
                     "flag where the source uses that of one without");
    if (LocationId at{};
        search.isSatisfiable("reaches-further", t.both(claim.reachesFurther(at),
                                                       claim.isCovered())))
      return unknownAt(at, "may touch an unranked argument beyond all that the "
                           "source does, where its allocation may have ended");
    if (claim.target.combinesInOpenOrder && !claim.source.combinesInOpenOrder)
      return unknown("the target has a parallel reduction that may be grouped "
                     "as a tree, which could change its result");
    return findNewAmbiguity();
  }

  /// One of a kind that the source does not meet on the same input.
  std::optional<Decision> findNewAmbiguity() {
    std::map<Ambiguity, Term> ours;
    for (const Outcome<Terms> &outcome : claim.source.outcomes)
      for (const auto &event : outcome.ambiguities) {
        Term &met = ours.try_emplace(event.kind, t.truth(false)).first->second;
        met = t.either(met, t.both(outcome.applies, event.when));
      }
    std::map<LocationId, std::pair<Ambiguity, Term>> theirs;
    for (const Outcome<Terms> &outcome : claim.target.outcomes)
      for (const auto &[when, kind, at] : outcome.ambiguities) {
        if (problem.source ? isHarmlessInTarget(kind) : !mayBeUndefined(kind))
          continue;
        Term &met =
            theirs.try_emplace(at, kind, t.truth(false)).first->second.second;
        met = t.either(
            met,
            t.butNot(t.both(outcome.applies, when),
                     ours.try_emplace(kind, t.truth(false)).first->second));
      }
    for (const auto &[at, event] : theirs)
      if (search.isSatisfiable("target-ambiguous",
                               t.both(event.second, claim.isCovered())))
        return unknownAt(at, describe(event.first));
    return std::nullopt;
  }

  /// Looks for inputs on which the source gives a defined value and repeats a
  /// loop. Without them the claim may hold only because it compares nothing.
  void findObservables() {
    Observations &observations = *evidence.observations;
    // A query that is not decided counts as satisfiable.
    auto isThere = [&](llvm::StringRef name, Term condition) {
      return search.isSatisfiable(name, t.both(condition, claim.isCovered()));
    };
    if (observations.hasPoison && !observations.hasValue)
      observations.hasValue =
          isThere("source-has-value", claim.sourceHasValue());
    if (!problem.source || hasRepeated(problem, observations))
      return;
    const Term repeats = claim.repeats();
    const SearchResult witness =
        findCovered("source-repeats", repeats, [&](const Trial &) {
          return hasRepeated(problem, observations);
        });
    if (!isFound(witness) && witness.kind == Found::Impossible &&
        !observations.wouldRepeat)
      observations.wouldRepeat = search.isSatisfiable(
          "source-would-repeat", t.both(repeats, claim.unknowns.keepsContract));
  }

  /// Finds inputs within the bounds for the loops and arms that none has run.
  void meetGoals() {
    const Observations &observations = *evidence.observations;
    auto countOpen = [&] {
      return llvm::count_if(problem.goals, [&](const CoverageGoal &goal) {
        return !observations.hasMet(goal);
      });
    };
    for (bool isGrowing = true; isGrowing && !incidental;) {
      Term any = t.truth(false);
      for (const CoverageGoal &goal : problem.goals)
        if (!observations.hasMet(goal))
          any = t.either(any, claim.runs(goal.entry, goal.trips));
      const auto open = countOpen();
      isGrowing = isFound(findCovered("branch-taken", any, [&](const Trial &) {
        return countOpen() < open;
      }));
    }
  }

  std::vector<uint8_t> sureTrips() const {
    std::vector<uint8_t> trips;
    for (const Exploration<Terms> *runs : {&claim.source, &claim.target})
      if (!runs->outcomes.empty())
        for (const auto &[once, twice] : runs->outcomes.front().coverage)
          trips.push_back(Terms::isTrue(once) + Terms::isTrue(twice));
    return trips;
  }

  /// `unknown` or `refuted`, if the search has ended in one of them.
  static std::optional<Decision> verdictOf(SearchResult &result) {
    if (result.kind == Found::Unknown)
      return unknown(result.reason);
    if (result.kind == Found::Impossible || !result.trial.failure)
      return std::nullopt;
    return Decision{
        Verdict::Refuted,
        {},
        {},
        Refutation{std::move(result.input), std::move(*result.trial.failure)}};
  }

  SearchResult findCovered(llvm::StringRef name, Term condition,
                           llvm::function_ref<bool(const Trial &)> accepts) {
    condition = t.both(condition, claim.isCovered());
    SearchResult result = search.find(name, condition, accepts);
    const Term isAmbiguous = claim.isAmbiguous(claim.source);
    if (result.kind != Found::Unknown || t.isFalse(isAmbiguous))
      return result;
    // An input on which the source is ambiguous cannot refute the claim, so
    // search again without those.
    SearchResult plain =
        search.find(name, t.butNot(condition, isAmbiguous), accepts);
    return plain.kind == Found::Found ? plain : result;
  }

  /// Gives nothing if the target refines the source on every covered input.
  std::optional<Decision> checkTarget() {
    const uint64_t mostTrips = std::max<uint64_t>(1024, bound * bound);
    auto never = [](const Trial &) { return false; };
    for (;;) {
      if (std::optional<std::string> limit = claim.runTarget(targetBound))
        return unknown(*limit);
      if (strays(t.both(claim.strays(claim.target), claim.isCovered())) ||
          isNeeded(&Problem::blamesOverflow, "target-overflows",
                   t.both(claim.overflowsOnSmallInput(), claim.isCovered())))
        return Decision{};
      SearchResult faults =
          findCovered("target-undefined", claim.isTargetUndefined(), never);
      if (faults.kind == Found::Found)
        return verdictOf(faults);
      const std::optional<Term> isWrong = claim.isOutcomeWrong();
      if (!isWrong && faults.kind == Found::Unknown)
        return verdictOf(faults);
      if (!isWrong)
        return unknown(problem.budget.ranOut("comparing outcomes"));
      SearchResult values = findCovered("outcome-differs", *isWrong, never);
      if (values.kind != Found::Impossible)
        return verdictOf(values);
      if (faults.kind != Found::Impossible)
        return verdictOf(faults);

      SearchResult overrun = findCovered(
          "target-overruns", claim.overruns(), [&](const Trial &trial) {
            return trial.longestTargetLoop > targetBound ||
                   !trial.reason.empty();
          });
      if (overrun.kind != Found::Found || overrun.trial.failure)
        return verdictOf(overrun);
      targetBound = std::max(2 * targetBound, overrun.trial.longestTargetLoop);
      if (targetBound > mostTrips || !overrun.trial.reason.empty())
        return unknown(
            "a loop of the target runs more than " + std::to_string(mostTrips) +
            " times where those of the source run at most " +
            std::to_string(bound) + " times; limit its inputs (--range)");
    }
  }

  /// For searches that only describe a verdict, but may run into a failure.
  bool isFound(SearchResult result) {
    if (result.kind == Found::Found && result.trial.failure)
      incidental = verdictOf(result);
    return result.kind == Found::Found;
  }

  bool isCutReachable() {
    if (!isReachable)
      // With followsGuesses, a loop may pass the bound without being cut, so
      // such an input does not show that a cut is reachable.
      isReachable =
          claim.isCut() &&
          ((evidence.isDefinedBeyond(bound) && !problem.followsGuesses) ||
           problem.options.isQuick ||
           search.isSatisfiable("beyond-bounds", claim.reachesCut()));
    return *isReachable;
  }

  Bounds bounds() {
    Bounds result;
    if (isCutReachable())
      result.trips = bound;
    result.size = claim.unknowns.maxSize;
    result.stride = claim.unknowns.maxStride;
    if (claim.target.isTruncated)
      result.schedules = claim.target.outcomes.size();

    llvm::append_range(result.omissions, problem.target.omissions);

    if (claim.target.combinesInOpenOrder)
      result.omissions.emplace_back("reductions that are grouped as trees");
    return result;
  }

  void findUncoveredLoops(std::vector<Location> &uncovered) {
    for (const auto &[index, loop] : llvm::enumerate(tripsToCover(problem))) {
      const auto &[at, wanted] = loop;
      if (evidence.tripsWithin(bound, index) >= wanted)
        continue;
      auto runsEnough = [&](const Trial &trial) {
        return agrees(trial) && trial.trips[index] >= wanted;
      };
      if (!problem.options.isQuick &&
          isFound(findCovered("loop-repeats", claim.runs(index, wanted),
                              runsEnough)))
        continue;
      if (uncovered.empty() || uncovered.back() != at)
        uncovered.push_back(at);
    }
  }

  const Problem &problem;
  uint64_t bound, targetBound;
  Evidence &evidence;
  uint64_t &queries;
  Claim claim;
  Terms &t;
  Search search;
  std::optional<bool> isReachable;
  /// A refutation from a search that was only meant to describe the verdict.
  std::optional<Decision> incidental;
};

} // namespace

Decision oracle::prove(const Problem &problem, Evidence &evidence,
                       uint64_t &queries) {
  const CheckOptions &options = problem.options;
  Problem current = problem;
  std::optional<Decision> best;
  for (uint64_t bound = options.bound;;) {
    Attempt attempt(current, bound, evidence, queries);
    Decision decision = attempt.decide();
    if (attempt.needs) {
      current.*attempt.needs = true;
      continue;
    }
    if (decision.verdict == Verdict::Unknown && best && holds(best->verdict))
      return std::move(*best);
    const bool triesGuesses =
        attempt.wantsGuesses && !current.followsGuesses && !options.isQuick;
    const bool grows = attempt.wantsLargerBound && bound < options.maxBound;
    if (decision.refutation || (!triesGuesses && !grows))
      return decision;
    if (triesGuesses)
      current.followsGuesses = true;
    else
      bound = std::min(2 * bound, options.maxBound);
    // Growing a verdict that already holds is worth part of the budget only.
    if (holds(decision.verdict) && !(best && holds(best->verdict)))
      current.budget = problem.budget.part(share::kLargerBounds);
    best = std::move(decision);
  }
}

std::optional<std::string> oracle::proveByInduction(const Problem &problem,
                                                    bool cutsLongLoops,
                                                    Evidence &evidence,
                                                    uint64_t &queries) {
  Problem current = problem;
  Induction induction(current, cutsLongLoops);
  current.induction = &induction;
  current.hasAllSizes = true;
  for (;;) {
    Attempt attempt(current, problem.options.bound, evidence, queries);
    if (const std::optional<Decision> decision = attempt.decideByInduction())
      return holds(decision->verdict) ? std::nullopt
                                      : std::optional(decision->reason);
    if (attempt.needs)
      current.*attempt.needs = true;
  }
}
