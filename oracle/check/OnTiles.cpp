#include "oracle/check/OnTiles.h"

#include "oracle/check/Launches.h"
#include "oracle/check/Samples.h"

using namespace memproof::oracle;

bool OnTiles::suits(const Problem &problem) {
  const CheckOptions &options = problem.options;
  return problem.target.isTileProgram && problem.subject().isTileProgram &&
         problem.target.parallels.empty() && options.usesShortcuts &&
         options.provesAllSizes && !options.provesNothing &&
         !options.semantics.countsLeaks;
}

void OnTiles::compare(std::optional<uint64_t> bound) {
  Problem own = problem;
  own.budget = problem.budget.partOfRest(share::kTiles);
  comparison = tiles::compare(own, bound, queries);
}

std::optional<Decision> OnTiles::decide() {
  compare(std::nullopt);
  firstObstacle = comparison.obstacle;
  if (firstObstacle && !problem.target.isLaunch)
    compare(problem.options.bound);
  else if (std::optional<Refutation> refutation = testSuspects())
    return Decision{Verdict::Refuted, {}, {}, std::move(refutation)};
  return verdict();
}

std::optional<Refutation> OnTiles::testSuspects() {
  Problem own = problem;
  own.budget = problem.budget.partOfRest(share::kNotLast);
  // NOLINTNEXTLINE(bugprone-random-generator-seed): verdicts must repeat.
  std::mt19937_64 random(1);
  for (const std::vector<int64_t> &integers : comparison.suspects) {
    Input input = inputWith(problem.contract, integers);
    // Sums of such data are exact, and it is fit to serve as indices.
    fillMemory(input, problem, DataStyle::Tiny, random);
    if (Trial trial = replay(own, input); trial.failure)
      return Refutation{std::move(input), std::move(*trial.failure)};
  }
  return std::nullopt;
}

void OnTiles::noteRepeatedLoops() {
  std::vector<uint8_t> trips;
  for (auto [program, repeated] : llvm::zip(
           std::array{problem.source, &problem.target}, comparison.repeated)) {
    if (!program)
      continue;
    for (const Repetition &loop : program->repetitions) {
      auto isAlike = [&](const Repetition &other) {
        return other.location == loop.location && other.kind == loop.kind;
      };
      const bool isSeen = repeated.contains(loop.location) &&
                          (loop.kind == Repetition::Kind::For ||
                           loop.kind == Repetition::Kind::While) &&
                          llvm::count_if(program->repetitions, isAlike) == 1;
      trips.push_back(isSeen ? 2 : 0);
    }
  }
  std::vector<uint8_t> &known = evidence.observations->trips;
  known.resize(trips.size());
  for (auto [old, own] : llvm::zip(known, trips))
    old = std::max(old, own);
}

std::optional<Decision> OnTiles::verdict() {
  if (comparison.obstacle ||
      (!comparison.isMeaningful && !evidence.observations->hasValue))
    return std::nullopt;
  Decision decision;
  decision.bounds.omissions = problem.target.omissions;
  if (comparison.readsData)
    decision.bounds.omissions.emplace_back(
        "other integers in its tensors than this launch has");
  if (comparison.isCut) {
    decision.bounds.trips = problem.options.bound;
    evidence.observations->hasValue = evidence.isDefined = true;
    noteRepeatedLoops();
  }
  decision.verdict =
      decision.bounds.empty() ? Verdict::Proved : Verdict::Bounded;
  return decision;
}
