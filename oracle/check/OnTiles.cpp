#include "oracle/check/OnTiles.h"

#include "oracle/check/Launches.h"
#include "oracle/check/Leads.h"
#include "oracle/check/OnTokens.h"
#include "oracle/check/Samples.h"

using namespace memproof::oracle;

bool OnTiles::suits(const Problem &problem) {
  const CheckOptions &options = problem.options;
  const bool isKernelPair = problem.source && !options.checksTokens &&
                            problem.source->isTileKernel &&
                            problem.target.isTileKernel;
  return (isKernelPair ||
          (problem.target.isTileProgram && problem.subject().isTileProgram)) &&
         problem.target.parallels.empty() && options.usesShortcuts &&
         options.provesAllSizes && !options.provesNothing &&
         !options.semantics.countsLeaks;
}

void OnTiles::compare(std::optional<uint64_t> bound) {
  Problem own = problem;
  own.budget = problem.budget.partOfRest(share::kTiles);
  if (problem.options.proofTimeout && !problem.options.budget)
    own.budget = own.budget.atMost(*problem.options.proofTimeout);
  comparison = tiles::compare(own, bound, queries);
}

/// Both are run in the order of their text. The source may take that order, and
/// OnTokens has shown that the target's tokens keep what it means.
std::optional<Decision> OnTiles::decideKernels() {
  Problem own = problem;
  own.budget = problem.budget.partOfRest(share::kNotLast);
  if (std::optional<Refutation> found = testUntil(
          own, evidence, [&] { return isMeaningful(problem, evidence); }))
    return Decision{Verdict::Refuted, {}, {}, std::move(found)};
  compare(std::nullopt);
  firstObstacle = comparison.obstacle;
  return verdict();
}

std::optional<Decision> OnTiles::decide() {
  if (problem.target.isTileKernel)
    return decideKernels();
  compare(std::nullopt);
  firstObstacle = comparison.obstacle;
  if (firstObstacle && !problem.target.isLaunch)
    compare(problem.options.bound);
  else if (std::optional<Refutation> refutation = testSuspects())
    return Decision{Verdict::Refuted, {}, {}, std::move(refutation)};
  return verdict();
}

/// A fault of the target needs no run of a source that is proved to be defined,
/// and seldom the products that would take nearly all the time.
std::shared_ptr<const Lead> OnTiles::leadToFault() {
  if (!problem.source || !problem.target.withoutDots ||
      !comparison.suspectsFault)
    return nullptr;
  const tiles::Comparison alone = tiles::compare(
      {nullptr, *problem.source, problem.contract, problem.options,
       problem.budget.partOfRest(share::kTiles)},
      std::nullopt, queries);
  if (alone.obstacle || alone.readsData)
    return nullptr;
  return std::make_shared<const Lead>(
      Lead{{}, nullptr, problem.target.withoutDots, {}});
}

std::optional<Refutation> OnTiles::testSuspects() {
  Problem own = problem;
  own.budget = problem.budget.partOfRest(share::kNotLast);
  std::vector<std::shared_ptr<const Lead>> leads{nullptr};
  if (std::shared_ptr<const Lead> lead = leadToFault())
    leads.insert(leads.begin(), std::move(lead));
  // NOLINTNEXTLINE(bugprone-random-generator-seed): verdicts must repeat.
  std::mt19937_64 random(1);
  for (const std::shared_ptr<const Lead> &lead : leads)
    for (const std::vector<int64_t> &integers : comparison.suspects) {
      Refutation found{inputWith(problem.contract, integers), {}, lead};
      // Sums of such data are exact, and it is fit to serve as indices.
      fillMemory(found.input, problem, DataStyle::Tiny, random);
      Trial trial = replay(asReplayed(own, found), found.input);
      if (!trial.failure || (lead && trial.failure->kind == FailureKind::Leak))
        continue;
      found.failure = std::move(*trial.failure);
      if (lead)
        found.notes.push_back({(*problem.source)[problem.source->entry],
                               "the source is proved to be defined"});
      return found;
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
      (problem.target.isTileKernel
           ? !isMeaningful(problem, evidence)
           : !comparison.isMeaningful && !evidence.observations->hasValue))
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
