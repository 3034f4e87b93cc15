#include "oracle/check/Strategies.h"

#include "oracle/check/CoverageGoals.h"
#include "oracle/check/Examine.h"
#include "oracle/check/Launches.h"
#include "oracle/check/Leads.h"
#include "oracle/check/OnTiles.h"
#include "oracle/check/OnTokens.h"
#include "oracle/check/Shapes.h"
#include "oracle/check/Tester.h"
#include "oracle/dataflow/Proof.h"

#include "llvm/ADT/SmallVectorExtras.h"

using namespace memproof;
using namespace memproof::oracle;

namespace {

struct Strategy {
  bool (*applies)(const Problem &);
  /// It leaves the claim to the next by giving nothing, or `unknown`.
  std::optional<Decision> (*attempt)(const Problem &, Evidence &,
                                     uint64_t &queries);
};

} // namespace

static std::optional<Decision>
proveAllShapes(const Problem &problem, Evidence &evidence, uint64_t &queries) {
  return prove(problem, evidence, queries);
}

static constexpr std::array kStrategies{
    // With tiles and masks, small shapes one by one are far quicker.
    Strategy{[](const Problem &problem) {
               return problem.subject().isStructured && hasFewShapes(problem);
             },
             proveEachShape},
    Strategy{[](const Problem &) { return true; }, proveAllShapes},
    Strategy{[](const Problem &problem) {
               return !problem.subject().isStructured && hasFewShapes(problem);
             },
             proveEachShape},
};

static Decision tryStrategies(const Problem &problem, Evidence &evidence,
                              uint64_t &queries) {
  const auto strategies = llvm::filter_to_vector(
      kStrategies, [&](const Strategy &each) { return each.applies(problem); });
  std::optional<Decision> firstUnknown;
  for (const Strategy &strategy : strategies) {
    Problem own = problem;
    if (&strategy != &strategies.back())
      own.budget = problem.budget.partOfRest(share::kNotLast);
    std::optional<Decision> decision = strategy.attempt(own, evidence, queries);
    if (decision && decision->verdict != Verdict::Unknown)
      return std::move(*decision);
    if (!firstUnknown)
      firstUnknown = std::move(decision);
  }
  return std::move(firstUnknown).value_or(Decision{});
}

/// `contract` with each `index` argument within `bound` of 0, if that leaves
/// out some inputs and not all.
static std::optional<Signature> withSmallIndices(Signature contract,
                                                 int64_t bound) {
  bool isNarrower = false;
  for (Parameter &parameter : contract.parameters) {
    if (parameter.type.kind != ValueType::Kind::Scalar ||
        !parameter.type.element.isIndex)
      continue;
    const auto [low, high] =
        parameter.range.value_or(ValueRange{INT64_MIN, INT64_MAX});
    if (low > bound || high < -bound)
      return std::nullopt;
    parameter.range = {std::max(low, -bound), std::min(high, bound)};
    isNarrower |= low < -bound || high > bound;
  }
  return isNarrower ? std::optional(std::move(contract)) : std::nullopt;
}

/// An `index` is mostly a size or an offset. Their products and quotients are
/// what the solver gives up on, unless they are small.
static Decision tryEachRange(const Problem &problem,
                             const std::optional<Signature> &small,
                             Evidence &evidence, uint64_t &queries) {
  Problem own = problem;
  if (small)
    own.budget = problem.budget.partOfRest(share::kNotLast);
  Decision decision = tryStrategies(own, evidence, queries);
  // One that has given up with time to spare has another reason.
  if (!small || decision.verdict != Verdict::Unknown ||
      own.budget.left() > problem.budget.left() / 2)
    return decision;
  own.budget = problem.budget;
  own.contract = *small;
  // What tests have seen may lie outside those ranges.
  Evidence within = evidence.branch();
  Decision other = tryStrategies(own, within, queries);
  if (holds(other.verdict)) {
    other.verdict = Verdict::Bounded;
    other.bounds.index = problem.options.bound;
  }
  return holds(other.verdict) || other.refutation ? std::move(other)
                                                  : std::move(decision);
}

/// Whether one run takes longer than a proof for all sizes usually does.
static bool isLarge(const Problem &problem) {
  constexpr uint64_t kManySteps = 1 << 18;
  return std::max(problem.subject().estimateSteps(),
                  problem.target.estimateSteps()) > kManySteps;
}

namespace {

/// Tests a claim, and tries the proofs in the order that is likely to be
/// quickest.
class Decider {
public:
  Decider(Problem problem, Evidence &evidence, uint64_t &queries)
      : problem(std::move(problem)), options(this->problem.options),
        evidence(evidence), observations(*evidence.observations),
        queries(queries),
        provesAllSizes(options.provesAllSizes && options.usesShortcuts &&
                       !options.provesNothing) {}

  Decision decide() && {
    if (!problem.source && problem.target.isLaunch)
      return decideLaunch(problem, queries);
    if ((options.checksTokens ||
         (problem.target.isTileKernel && problem.target.hasTokens())) &&
        problem.source && options.provesAllSizes && options.usesShortcuts)
      if (std::optional<Decision> decision =
              onTokens.emplace(problem, evidence, queries).decide())
        return std::move(*decision);
    if (OnTiles::suits(problem) && !(onTokens && onTokens->obstacle()))
      if (std::optional<Decision> decision =
              onTiles.emplace(problem, evidence, queries).decide())
        return examineTiles(std::move(*decision));
    const bool isLong = isLarge(problem);
    if (isLong && !onTiles)
      if (std::optional<Decision> decision = decideByDataflow())
        return std::move(*decision);
    if (options.usesShortcuts || options.provesNothing)
      if (std::optional<Refutation> refutation = test(problem, evidence))
        return {Verdict::Refuted, {}, {}, std::move(refutation)};
    if (options.provesNothing)
      return {Verdict::Unknown, "it was only tested", {}, {}};
    if (onTiles && mayHold())
      if (std::optional<Decision> decision = onTiles->verdict())
        return examineTiles(std::move(*decision));
    if (std::optional<Decision> decision =
            onTokens ? onTokens->verdict() : std::nullopt)
      return std::move(*decision);
    if (options.proofTimeout && !options.budget)
      problem.budget = problem.budget.atMost(*options.proofTimeout);

    // For a small kernel, a proof within bounds is quicker, and often complete.
    const bool hasOpenLoops =
        problem.subject().hasOpenLoops() || problem.target.hasOpenLoops();
    if (!onTiles && (isLong || (hasOpenLoops && !options.isQuick)))
      if (std::optional<Decision> decision = decideByDataflow())
        return std::move(*decision);
    if (isLong && (observations.hasValue || !problem.source) &&
        holdsByInduction(/*cutsLongLoops=*/true))
      return {Verdict::Proved, {}, {}, {}};
    Decision decision = unroll();
    if (onTokens)
      decision = onTokens->review(std::move(decision));
    if (decision.verdict != Verdict::Proved)
      decision.obstacle = obstacle();
    return decision;
  }

private:
  bool mayHold() const { return provesAllSizes && !observations.excuse; }
  /// Dataflow and induction compare what memory ends as, and would miss a store
  /// that only another program of a grid can notice.
  bool mayHoldByCells() const { return mayHold() && !problem.isInGrid(); }

  /// A proof within the bound still needs the tests beyond that.
  Decision examineTiles(Decision decision) {
    if (!decision.bounds.trips || options.isQuick)
      return decision;
    const std::vector<CoverageGoal> goals = findCoverageGoals(problem);
    problem.goals = goals;
    decision = examine(problem, std::move(decision), evidence, queries);
    decision.obstacle = obstacle();
    return decision;
  }

  bool holdsByDataflow() {
    if (!mayHoldByCells())
      return false;
    if (!dataflow) {
      Problem own = problem;
      own.budget = problem.budget.part(share::kDataflow);
      dataflow = proveByDataflow(own);
      own.budget = problem.budget.part(share::kLead);
      if (!dataflow->obstacle && dataflow->lead && !observations.hasValue &&
          showsValue(own, *dataflow->lead))
        dataflow->doubt.reset();
    }
    return !dataflow->obstacle && (!dataflow->doubt || observations.hasValue);
  }

  std::optional<Decision> decideByDataflow() {
    const bool isFirst = !dataflow;
    if (holdsByDataflow())
      return Decision{Verdict::Proved, {}, {}, {}};
    if (!isFirst || !dataflow || !dataflow->obstacle || !dataflow->lead)
      return std::nullopt;
    Problem own = problem;
    own.budget = problem.budget.part(share::kLead);
    if (std::optional<Refutation> refutation = follow(own, *dataflow->lead))
      return Decision{Verdict::Refuted, {}, {}, std::move(refutation)};
    return std::nullopt;
  }

  bool holdsByInduction(bool cutsLongLoops) {
    if (!mayHoldByCells() || inductionObstacle)
      return false;
    Problem own = problem;
    own.budget = problem.budget.part(share::kInduction);
    inductionObstacle = proveByInduction(own, cutsLongLoops, evidence, queries);
    return !inductionObstacle;
  }

  std::optional<Note> obstacle() const {
    if (onTokens && (onTokens->obstacle() || options.checksTokens))
      return onTokens->obstacle();
    if (onTiles && onTiles->obstacle())
      return onTiles->obstacle();
    std::optional<Note> note;
    if (dataflow)
      note = dataflow->obstacle ? dataflow->obstacle : dataflow->doubt;
    if (inductionObstacle && note)
      note->text += ", and one by induction at " + *inductionObstacle;
    else if (inductionObstacle)
      note = {problem.target[problem.target.entry], *inductionObstacle};
    return note;
  }

  /// Follows every trip of every loop up to the bounds, and then tries to do
  /// without those.
  Decision unroll() {
    std::vector<CoverageGoal> goals;
    if (!options.isQuick)
      problem.goals = goals = findCoverageGoals(problem);
    std::optional<Signature> small;
    if (!options.isQuick && !observations.excuse &&
        !problem.subject().isTileProgram)
      small = withSmallIndices(problem.contract,
                               static_cast<int64_t>(options.bound));
    Problem proof = problem;
    if (observations.excuse && !options.isQuick)
      proof.budget = problem.budget.partOfRest(share::kHopelessProofs);
    else if (!goals.empty() || small)
      proof.budget = problem.budget.partOfRest(share::kProofsBeforeProbes);
    Decision decision = tryEachRange(proof, small, evidence, queries);
    if (decision.verdict == Verdict::Bounded &&
        (holdsByInduction(/*cutsLongLoops=*/false) ||
         (options.isQuick && holdsByDataflow())))
      decision = {Verdict::Proved, {}, {}, {}};
    return decision.refutation || options.isQuick
               ? std::move(decision)
               : examine(problem, std::move(decision), evidence, queries);
  }

  Problem problem;
  const CheckOptions &options;
  Evidence &evidence;
  const Observations &observations;
  uint64_t &queries;
  const bool provesAllSizes;
  std::optional<OnTiles> onTiles;
  std::optional<OnTokens> onTokens;
  std::optional<DataflowProof> dataflow;
  std::optional<std::string> inductionObstacle;
};

} // namespace

Decision oracle::decide(Problem problem, Evidence &evidence,
                        uint64_t &queries) {
  return Decider(std::move(problem), evidence, queries).decide();
}
