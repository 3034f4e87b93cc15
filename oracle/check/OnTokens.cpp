#include "oracle/check/OnTokens.h"

#include "oracle/check/Samples.h"

using namespace memproof::oracle;

bool memproof::oracle::isMeaningful(const Problem &problem,
                                    const Evidence &evidence) {
  const Observations &seen = *evidence.observations;
  return seen.shortestRun && (seen.hasValue || !seen.hasPoison) &&
         (!seen.wouldRepeat || hasRepeated(problem, seen));
}

OnTokens::OnTokens(const Problem &problem, Evidence &evidence,
                   uint64_t &queries)
    : problem(problem), evidence(evidence) {
  Problem own = problem;
  own.budget = problem.budget.partOfRest(share::kTokens);
  proof = tokens::prove(own, queries);
}

std::optional<Decision> OnTokens::decide() {
  Problem own = problem;
  own.budget = problem.budget.partOfRest(share::kNotLast);
  if (!proof.obstacle && !problem.options.checksTokens)
    return std::nullopt;
  if (!proof.obstacle) {
    std::optional<Refutation> found =
        testUntil(own, evidence, [&] { return verdict().has_value(); });
    return found ? Decision{Verdict::Refuted, {}, {}, std::move(found)}
                 : verdict();
  }
  // NOLINTNEXTLINE(bugprone-random-generator-seed): verdicts must repeat.
  std::mt19937_64 random(1);
  // Such data is fit to serve as indices, flags and locks.
  for (const Data data : {Data(DataStyle::Tiny), Data(DataStyle::Zero),
                          Data(DataStyle::Uniform, 1)})
    for (Input input : proof.suspects) {
      fillMemory(input, own, data, random);
      Trial trial = replay(own, input);
      evidence.add(trial, input);
      if (trial.failure)
        return Decision{
            Verdict::Refuted,
            {},
            {},
            Refutation{std::move(input), std::move(*trial.failure)}};
    }
  return std::nullopt;
}

std::optional<Decision> OnTokens::verdict() const {
  return isMeaningful(problem, evidence) ? verdictIfMeaningful() : std::nullopt;
}

std::optional<Decision> OnTokens::verdictIfMeaningful() const {
  if (proof.obstacle || !problem.options.checksTokens)
    return std::nullopt;
  Decision decision;
  decision.bounds.omissions = problem.target.omissions;
  decision.verdict =
      decision.bounds.empty() ? Verdict::Proved : Verdict::Bounded;
  decision.spareEdges = proof.spareEdges;
  return decision;
}

Decision OnTokens::review(Decision decision) const {
  if (decision.refutation)
    return decision;
  const bool doesHold = holds(decision.verdict);
  if (std::optional<Decision> whole =
          doesHold ? verdictIfMeaningful() : verdict())
    return std::move(*whole);
  if (doesHold && proof.needsOtherThreads && problem.target.isTileKernel &&
      problem.target.parallels.empty())
    return {Verdict::Unknown,
            "tokens may leave two atomics unordered, which only another block "
            "can notice; give --grid",
            {},
            {}};
  if (decision.verdict == Verdict::Unknown && verdictIfMeaningful())
    decision.reason.insert(
        0, "its tokens keep the order on each input on which it is defined, "
           "but no test has found one that repeats its loops, and ");
  return decision;
}
