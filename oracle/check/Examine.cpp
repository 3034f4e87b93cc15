#include "oracle/check/Examine.h"

#include "oracle/check/Interference.h"
#include "oracle/check/Reach.h"

using namespace memproof;
using namespace memproof::oracle;

static Decision refuted(Refutation refutation) {
  return {Verdict::Refuted, {}, {}, std::move(refutation)};
}

static Decision openAt(Verdict verdict, const Location &at,
                       std::string reason) {
  return {verdict, std::move(reason), {}, {}, {}, at};
}

static std::string nameLine(const Problem &problem, const Location &at,
                            bool isInSource) {
  std::string name = "line " + std::to_string(at.line);
  if (problem.source)
    name += isInSource ? " of the source" : " of the target";
  return name;
}

static bool isCutShort(const Bounds &bounds) {
  return bounds.trips || bounds.size || bounds.index;
}

/// The source is defined on an input that lies beyond the bounds, and on none
/// within them.
static Decision proveFurther(const Problem &problem, Evidence &evidence,
                             uint64_t trips, uint64_t &queries) {
  constexpr uint64_t kMostTrips = 4096;
  if (trips <= kMostTrips) {
    CheckOptions options = problem.options;
    options.bound = options.maxBound = std::max(trips, options.maxBound);
    Problem further{problem.source, problem.target, problem.contract, options,
                    problem.budget};
    further.goals = problem.goals;
    if (Decision decision = prove(further, evidence, queries);
        decision.verdict != Verdict::Vacuous)
      return decision;
  }
  return {Verdict::Unknown,
          "the source was seen to be defined only where a loop runs " +
              std::to_string(trips) + " times, which is too many for a proof",
          {},
          {}};
}

/// Tests each loop and arm that has not run, unless nothing can reach it.
static std::optional<Decision> meetGoals(const Problem &problem,
                                         Evidence &evidence, Probing &probing,
                                         uint64_t &queries) {
  std::optional<Reach> reach;
  const CoverageGoal *open = nullptr;
  for (const CoverageGoal &goal : problem.goals) {
    if (evidence.observations->hasMet(goal))
      continue;
    if (!reach)
      reach.emplace(problem, queries);
    const Reach::Lead lead = reach->find(goal);
    if (lead.setting) {
      Probing there = probeAt(problem, evidence, *lead.setting);
      if (there.refutation)
        return refuted(std::move(*there.refutation));
      llvm::append_range(probing.frontiers, there.frontiers);
    }
    if (!lead.isUnreachable && !evidence.observations->hasMet(goal) && !open)
      open = &goal;
  }
  if (!open || evidence.observations->hasMet(*open))
    return std::nullopt;

  const Program &program = open->isInSource ? *problem.source : problem.target;
  const Repetition &place = program.repetitions[open->repetition];
  const Location &at = program[place.location];
  const std::string what =
      place.kind == Repetition::Kind::Arm
          ? "no proof or test has taken both ways of the branch"
          : "no proof or test has seen a second trip of the loop";
  return openAt(Verdict::Unknown, at,
                what + " on " + nameLine(problem, at, open->isInSource) +
                    ", and that was not shown to be impossible");
}

/// A test shows little of code that only large sizes reach, such as the main
/// loop of a vectorized kernel. So the first sizes that reach it are also put
/// to the prover, for all data and layouts, as far as that is quick.
static std::optional<Refutation>
searchFrontiers(const Problem &problem, const Bounds &bounds,
                const Probing &probing, Evidence &evidence, uint64_t &queries) {
  constexpr uint64_t kMostSteps = 1 << 16;
  const Budget budget = problem.budget.part(share::kFrontiers);
  const std::vector<Knob> knobs = knobsOf(problem.contract);
  const auto proved = static_cast<int64_t>(
      std::min({bounds.trips.value_or(kHuge), bounds.size.value_or(kHuge),
                bounds.index.value_or(kHuge)}));
  for (const Probing::Frontier &frontier : probing.frontiers) {
    if (frontier.steps > kMostSteps || budget.isSpent() ||
        llvm::all_of(frontier.setting,
                     [&](int64_t value) { return std::abs(value) <= proved; }))
      continue;
    CheckOptions options = problem.options;
    options.isQuick = true;
    options.bound = options.maxBound =
        std::max(options.bound, frontier.longestLoop);
    Problem fixed{problem.source, problem.target, problem.contract, options,
                  budget.part(share::kFrontier)};
    std::vector<SizeEquation> sizes;
    for (auto [knob, value] : llvm::zip(knobs, frontier.setting))
      if (knob.dim)
        sizes.push_back({{knob.parameter, *knob.dim}, std::nullopt, value});
      else if (auto &range = fixed.contract.parameters[knob.parameter].range;
               std::abs(value) > proved && !range)
        range = {value, value};
    fixed.contract.require(sizes);
    Evidence own = evidence.branch();
    own.isDefined = true;
    if (Decision decision = prove(fixed, own, queries); decision.refutation)
      return std::move(decision.refutation);
  }
  return std::nullopt;
}

/// Runs the tests that are needed to pass each threshold, however long.
static std::optional<Decision> passThresholds(const Problem &problem,
                                              const Probing &probing,
                                              Evidence &evidence) {
  Probing longer = probeLonger(problem, evidence, probing.longRuns);
  if (longer.refutation)
    return refuted(std::move(*longer.refutation));
  if (longer.longRuns.empty())
    return std::nullopt;
  const Threshold &open = longer.longRuns.front().threshold;
  const Location &at =
      (open.isInSource ? *problem.source : problem.target)[open.location];
  return openAt(Verdict::Unknown, at,
                nameLine(problem, at, open.isInSource) +
                    " may behave differently once a size or a scalar is " +
                    std::to_string(open.count) +
                    " or more, and a test of that takes too long "
                    "(--timeout, --max-steps)");
}

/// Gives the verdict that has to take the place of `bounded`, if any.
static std::optional<Decision> lookBeyond(const Problem &problem,
                                          Bounds &bounds, Probing &probing,
                                          Evidence &evidence,
                                          uint64_t &queries) {
  if (std::optional<Decision> other =
          meetGoals(problem, evidence, probing, queries))
    return other;
  if (auto refutation =
          searchFrontiers(problem, bounds, probing, evidence, queries))
    return refuted(std::move(*refutation));
  if (std::optional<Decision> other =
          passThresholds(problem, probing, evidence))
    return other;
  const uint64_t longest = evidence.observations->longestRun;
  if (longest >
      bounds.trips.value_or(bounds.size.value_or(bounds.index.value_or(0))))
    bounds.tested = longest;
  return std::nullopt;
}

/// Why a claim that holds has compared nothing.
static std::optional<Decision> findVacuity(const Problem &problem,
                                           const Observations &observations) {
  if (!problem.source)
    return std::nullopt;
  const Program &source = *problem.source;
  if (observations.hasPoison && !observations.hasValue)
    return openAt(Verdict::Vacuous, source[source.exit],
                  "all that the source returns or writes is poison, such as "
                  "what is computed from a tensor.empty or from memory that "
                  "nothing has written, so any target would do");
  if (!observations.wouldRepeat || hasRepeated(problem, observations))
    return std::nullopt;
  const auto loop = llvm::find_if(source.repetitions, [](const auto &each) {
    return each.kind == Repetition::Kind::For && each.tripsToCover() == 2;
  });
  return openAt(
      Verdict::Vacuous,
      source[loop == source.repetitions.end() ? source.entry : loop->location],
      "the source is defined only where its loops never repeat");
}

Decision oracle::examine(const Problem &problem, Decision decision,
                         Evidence &evidence, uint64_t &queries) {
  const Observations &observations = *evidence.observations;
  Probing probing;
  if (isCutShort(decision.bounds) || (decision.verdict == Verdict::Unknown &&
                                      !knobsOf(problem.contract).empty())) {
    Problem brief = problem;
    brief.budget = problem.budget.part(share::kProbes);
    probing = probe(brief, evidence);
    if (probing.refutation)
      return refuted(std::move(*probing.refutation));
  }
  if (decision.verdict == Verdict::Vacuous && observations.shortestRun)
    decision =
        proveFurther(problem, evidence, *observations.shortestRun, queries);
  // The input with the excuse may lie beyond the bounds.
  if (observations.excuse && !decision.refutation)
    return {Verdict::Unknown, *observations.excuse, {}, {}};
  if (!holds(decision.verdict))
    return decision;

  if (probing.runsOnAt)
    return {Verdict::Unknown,
            "with a size or a scalar of " + std::to_string(*probing.runsOnAt) +
                " the source ends, and the target may never",
            {},
            {}};
  if (isCutShort(decision.bounds))
    if (std::optional<Decision> other =
            lookBeyond(problem, decision.bounds, probing, evidence, queries))
      return std::move(*other);
  if (std::optional<Decision> vacuous = findVacuity(problem, observations))
    return std::move(*vacuous);
  return allowInterference(problem, decision, queries)
      .value_or(std::move(decision));
}
