#include "oracle/check/Shapes.h"

#include "llvm/ADT/Sequence.h"

#include <cmath>

using namespace memproof;
using namespace memproof::oracle;

/// The dynamic sizes that follow from no other.
static llvm::SmallVector<SizeRef> freeSizesOf(const Signature &contract) {
  llvm::SmallVector<SizeRef> sizes;
  for (auto [index, parameter] : llvm::enumerate(contract.parameters))
    for (auto [dim, extent] : llvm::enumerate(parameter.type.sizes))
      if (const SizeRef size{static_cast<unsigned>(index),
                             static_cast<unsigned>(dim)};
          !extent && !contract.leaders.contains(size))
        sizes.push_back(size);
  return sizes;
}

bool oracle::hasFewShapes(const Problem &problem) {
  constexpr double kMostShapes = 20'000;
  const size_t count = freeSizesOf(problem.contract).size();
  return count != 0 &&
         std::pow(problem.options.bound + 1, count) <= kMostShapes;
}

static void narrow(Bounds &all, const Bounds &one) {
  for (const auto limit : {&Bounds::trips, &Bounds::schedules})
    if (one.*limit)
      all.*limit = std::min((all.*limit).value_or(UINT64_MAX), *(one.*limit));
  for (const std::string &omission : one.omissions)
    if (!llvm::is_contained(all.omissions, omission))
      all.omissions.push_back(omission);
}

using Shape = llvm::SmallVector<uint64_t>;

/// Shapes that are cheap to run, as few of their sizes are large. They tell
/// sizes apart, reach the branches for full tiles, and meet the ratios that a
/// reshape or a strided window needs.
static std::vector<Shape> unevenShapes(const Shape &base, uint64_t limit) {
  constexpr uint64_t kLargest = 64, kRandomShapes = 128, kMostPoints = 4096;
  limit = std::min(limit, kLargest);
  std::vector<Shape> shapes;
  for (uint64_t size = 1; size <= limit; ++size) {
    for (size_t dim = 0; dim < base.size(); ++dim)
      shapes.emplace_back(base)[dim] = size;
    if (base.size() > 1 && llvm::isPowerOf2_64(size) &&
        std::pow(size, base.size()) <= kMostPoints)
      shapes.emplace_back(base.size(), size);
  }
  // NOLINTNEXTLINE(bugprone-random-generator-seed): verdicts must repeat.
  std::mt19937_64 random{1};
  for (uint64_t count = 0; base.size() > 1 && count < kRandomShapes; ++count) {
    Shape shape(base.size());
    double points = 1;
    for (uint64_t &size : shape) {
      const uint64_t most = std::min(limit, uint64_t{4} << (random() % 4));
      size = 1 + (random() % std::max<uint64_t>(most, 1));
      points *= static_cast<double>(size);
    }
    if (points <= kMostPoints)
      shapes.push_back(std::move(shape));
  }
  // The smallest counterexample first, and what the budget cuts is the dearest.
  llvm::sort(shapes, [](const Shape &a, const Shape &b) {
    return std::tie(*llvm::max_element(a), a) <
           std::tie(*llvm::max_element(b), b);
  });
  return shapes;
}

namespace {

class ShapeProver {
public:
  ShapeProver(const Problem &general, const Evidence &whole, uint64_t &queries)
      : general(general), options(general.options), queries(queries),
        sizes(freeSizesOf(general.contract)), loops(tripsToCover(general)),
        trips(loops.size()), evidence(whole.branch()), budget(general.budget) {}

  std::optional<Decision> run() {
    std::vector<uint64_t> goals;
    for (uint64_t size = 0; best || size <= 2 * options.bound; ++size) {
      const Seconds start = budget.now();
      if (!proveShell(size))
        break;
      if (!evidence.isDefined || size < options.bound)
        continue;
      const Seconds elapsed = budget.now() - start;
      const bool isFirst = !best;
      record(size);
      if (isFirst) {
        budget = budget.part(share::kLargerBounds);
        if (!options.isQuick && testUnevenShapes(size))
          goals = findUsefulSizes(size);
      }
      const auto goal = llvm::upper_bound(goals, size);
      if (goal == goals.end() || !isInReach(size, *goal, elapsed))
        break;
    }
    return best;
  }

private:
  Problem problemOf(const Shape &shape) const {
    Problem problem{general.source, general.target, general.contract, options,
                    budget};
    std::vector<SizeEquation> equations;
    equations.reserve(sizes.size());
    for (auto [size, value] : llvm::zip(sizes, shape))
      equations.push_back({size, std::nullopt, static_cast<int64_t>(value)});
    problem.contract.require(equations);
    return problem;
  }

  /// Whether the claim holds for all shapes whose largest size is `largest`.
  bool proveShell(uint64_t largest) {
    // Loops over anything but sizes get the same bound.
    CheckOptions own = general.options;
    own.maxBound = own.bound = std::max(own.bound, largest);
    Shape shape(sizes.size(), 0);
    for (bool isLast = false; !isLast;) {
      if (llvm::is_contained(shape, largest) && !proveShape(shape, own))
        return false;
      isLast = llvm::all_of(shape, [&](uint64_t &size) {
        size = size == largest ? 0 : size + 1;
        return size == 0;
      });
    }
    return true;
  }

  bool proveShape(const Shape &shape, const CheckOptions &own) {
    Problem problem{general.source, general.target, problemOf(shape).contract,
                    own, budget};
    problem.goals = general.goals;
    problem.isOneShape = true;
    Decision one = prove(problem, evidence, queries);
    if (one.refutation) {
      best = std::move(one);
      return false;
    }
    if (one.verdict == Verdict::Unknown || budget.isSpent())
      return false;
    narrow(bounds, one.bounds);
    evidence.isDefined |= holds(one.verdict);
    if (!one.trips.empty())
      largestDefined = shape;
    for (auto [most, ran] : llvm::zip(trips, one.trips))
      most = std::max(most, ran);
    return true;
  }

  bool isCovered(size_t loop, const Evidence &seen) const {
    return std::max<unsigned>(trips[loop],
                              seen.tripsWithin(UINT64_MAX, loop)) >=
           loops[loop].second;
  }

  void record(uint64_t size) {
    best = {Verdict::Bounded, {}, bounds, {}};
    best->bounds.size = size;
    std::vector<Location> &uncovered = best->bounds.uncoveredLoops;
    for (auto [index, loop] : llvm::enumerate(loops))
      if (!isCovered(index, evidence) &&
          !llvm::is_contained(uncovered, loop.first))
        uncovered.push_back(loop.first);
  }

  /// Whether it holds on one input for each of many shapes beyond `size`.
  bool testUnevenShapes(uint64_t size) {
    const Budget tests = budget.part(share::kUnevenShapes);
    for (const Shape &shape :
         unevenShapes(largestDefined.empty() ? Shape(sizes.size(), size)
                                             : largestDefined,
                      options.maxBound)) {
      if (tests.isSpent())
        break;
      if (*llvm::max_element(shape) <= size)
        continue;
      Problem probe = problemOf(shape);
      probe.budget = tests;
      Evidence seen = evidence.branch();
      if (std::optional<Refutation> refutation = testOnce(probe, seen)) {
        best = {Verdict::Refuted, {}, {}, std::move(refutation)};
        return false;
      }
    }
    return true;
  }

  /// The larger sizes at which more loops run twice, as far as tests show.
  /// Those are also the only look at tiles too large to prove.
  std::vector<uint64_t> findUsefulSizes(uint64_t size) {
    Evidence seen = evidence.branch();
    auto countCovered = [&]() -> size_t {
      return llvm::count_if(llvm::seq(loops.size()), [&](size_t loop) {
        return isCovered(loop, evidence) || isCovered(loop, seen);
      });
    };
    std::vector<uint64_t> useful;
    if (largestDefined.empty())
      return useful;
    const Budget tests = budget.part(share::kUsefulSizes);
    // Just past the usual tile sizes, and twice those.
    for (const uint64_t larger : {5, 6, 8, 9, 12, 16, 17, 33, 64}) {
      const size_t covered = countCovered();
      if (larger <= size || larger > options.maxBound ||
          covered == loops.size() || tests.isSpent())
        continue;
      Shape shape = largestDefined;
      for (uint64_t &value : shape)
        value += larger - size;
      Problem probe = problemOf(shape);
      probe.budget = tests;
      if (std::optional<Refutation> refutation = test(probe, seen)) {
        best = {Verdict::Refuted, {}, {}, std::move(refutation)};
        return {};
      }
      if (countCovered() > covered)
        useful.push_back(larger);
    }
    return useful;
  }

  /// Whether the shells up to `goal` should take no more than the time left.
  bool isInReach(uint64_t size, uint64_t goal, Seconds lastShell) const {
    double shells = 0;
    for (uint64_t next = size + 1; next <= goal; ++next)
      shells += std::pow(static_cast<double>(next + 1) /
                             static_cast<double>(size + 1),
                         (2 * sizes.size()) - 1);
    return shells * lastShell < budget.left();
  }

  const Problem &general;
  const CheckOptions &options;
  uint64_t &queries;
  const llvm::SmallVector<SizeRef> sizes;
  const std::vector<std::pair<Location, unsigned>> loops;

  /// Over the shapes proved so far:
  std::vector<uint8_t> trips;
  Evidence evidence;
  Bounds bounds;
  Shape largestDefined;

  Budget budget;
  std::optional<Decision> best;
};

} // namespace

std::optional<Decision> oracle::proveEachShape(const Problem &problem,
                                               Evidence &evidence,
                                               uint64_t &queries) {
  return ShapeProver(problem, evidence, queries).run();
}
