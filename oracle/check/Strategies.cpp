#include "oracle/check/Strategies.h"

#include "oracle/check/CoverageGoals.h"
#include "oracle/check/Examine.h"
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

/// Follows every trip of every loop, up to the bounds.
static Decision unroll(Problem problem, Evidence &evidence, uint64_t &queries) {
  const CheckOptions &options = problem.options;
  if (options.proofTimeout && !options.budget)
    problem.budget = problem.budget.atMost(*options.proofTimeout);
  if (options.isQuick)
    return tryStrategies(problem, evidence, queries);

  const std::vector<CoverageGoal> goals = findCoverageGoals(problem);
  problem.goals = goals;
  Problem proof = problem;
  if (evidence.observations->excuse)
    proof.budget = problem.budget.partOfRest(share::kHopelessProofs);
  else if (!goals.empty())
    proof.budget = problem.budget.partOfRest(share::kProofsBeforeProbes);
  Decision decision = tryStrategies(proof, evidence, queries);
  return decision.refutation
             ? std::move(decision)
             : examine(problem, std::move(decision), evidence, queries);
}

/// Whether one run takes longer than a proof by dataflow usually does.
static bool isLarge(const Problem &problem) {
  constexpr uint64_t kManySteps = 1 << 18;
  return std::max(problem.subject().estimateSteps(),
                  problem.target.estimateSteps()) > kManySteps;
}

Decision oracle::decide(Problem problem, Evidence &evidence,
                        uint64_t &queries) {
  const CheckOptions &options = problem.options;
  const bool mayUseDataflow =
      options.usesDataflow && options.usesShortcuts && !options.provesNothing;
  std::optional<DataflowProof> proof;
  auto isProvedForAllSizes = [&] {
    if (!proof) {
      Problem own = problem;
      own.budget = problem.budget.part(share::kDataflow);
      proof = proveByDataflow(own);
    }
    return !proof->obstacle &&
           (!proof->doubt || evidence.observations->hasValue);
  };
  if (mayUseDataflow && isLarge(problem) && isProvedForAllSizes())
    return {Verdict::Proved, {}, {}, {}};
  if (options.usesShortcuts || options.provesNothing)
    if (std::optional<Refutation> refutation = test(problem, evidence))
      return {Verdict::Refuted, {}, {}, std::move(refutation)};
  if (options.provesNothing)
    return {Verdict::Unknown, "it was only tested", {}, {}};
  // A quick check only looks for refutations, and this gives none.
  const bool isWorthTrying =
      !options.isQuick &&
      (problem.subject().hasOpenLoops() || problem.target.hasOpenLoops());
  if (mayUseDataflow && (proof || isWorthTrying) &&
      !evidence.observations->excuse && isProvedForAllSizes())
    return {Verdict::Proved, {}, {}, {}};
  Decision decision = unroll(problem, evidence, queries);
  if (proof)
    decision.obstacle = proof->obstacle ? proof->obstacle : proof->doubt;
  return decision;
}
