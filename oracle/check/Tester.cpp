#include "oracle/check/Tester.h"

#include "oracle/machine/Explore.h"

using namespace memproof;
using namespace memproof::oracle;

namespace {

/// How to make one input.
struct Recipe {
  /// Of dynamic sizes and of index scalars; random where negative.
  int64_t size, index;
  DataStyle data;
  /// Dynamic strides and offsets are not the row-major ones.
  bool isStrided;
  /// Of the scalars that are random.
  ValueRange range = {-1, 5};
};

constexpr std::array<Recipe, 9> kRecipes{{
    {4, 2, DataStyle::Random, false},
    {4, 0, DataStyle::Tiny, true},
    {3, 1, DataStyle::Counting, true},
    {4, 4, DataStyle::Random, false},
    {-1, -1, DataStyle::Edges, true},
    {8, -1, DataStyle::Random, true},
    {8, 3, DataStyle::Tiny, false},
    {-1, -1, DataStyle::Zero, false},
    {17, 17, DataStyle::Random, false},
}};

class Tester {
public:
  Tester(const Problem &problem, Evidence &evidence)
      : problem(problem), signature(problem.contract), evidence(evidence) {}

  std::optional<Refutation> run() {
    std::vector<std::pair<Input, DataStyle>> defined;
    for (const Recipe &recipe : kRecipes) {
      if (!defined.empty() && spent > kStepsPerPhase)
        break;
      Input input = make(recipe);
      if (attempt(input, recipe.data))
        defined.emplace_back(std::move(input), recipe.data);
      if (found || isHopeless)
        return std::move(found);
    }
    // Passes often take the distance of a loop's bounds for its trip count.
    if (problem.source && problem.source->hasOpenLoops())
      for (const ValueRange range : {ValueRange{-5, -3}, ValueRange{-4, 3}}) {
        Input input = make({4, -1, DataStyle::Counting, false, range});
        attempt(input, DataStyle::Counting);
        if (found || isHopeless)
          return std::move(found);
      }
    if (problem.target.computesFloats && !defined.empty()) {
      Input input = defined.front().first;
      attempt(input, DataStyle::SignedZeros);
      if (found)
        return std::move(found);
    }

    std::vector<std::pair<unsigned, unsigned>> pairs;
    for (const unsigned i : signature.memRefs())
      for (const unsigned j : signature.parameters[i].mayOverlap)
        if (i < j)
          pairs.emplace_back(i, j);
    if (pairs.empty() || defined.empty())
      return std::nullopt;
    spent = 0;
    const size_t rounds = std::clamp<size_t>(4 * pairs.size(), 8, 24);
    for (size_t round = 0; round < rounds && !found && spent <= kStepsPerPhase;
         ++round) {
      auto [input, data] = defined[round < 3 ? 0 : random() % defined.size()];
      const auto [i, j] = pairs[round % pairs.size()];
      const TestedInput how = overlap(input, i, j, round / pairs.size());
      attempt(input, data == DataStyle::Zero ? DataStyle::Counting : data, how);
    }
    return std::move(found);
  }

  /// Where the schedules of one input would take all the time, tries a few of
  /// them on each input, for a fault.
  std::optional<Refutation> sampleSchedules() {
    RunOptions options = problem.runOptions();
    options.onlySamples = true;
    options.budget = problem.budget.part(share::kFirstTest);
    for (const Recipe &recipe : kRecipes) {
      Input input = make(recipe);
      fillMemory(input, problem, recipe.data, random);
      const Exploration<Concrete> runs =
          explore(Concrete::get(), problem.target, signature, input, options,
                  problem.options.maxSchedules);
      if (runs.limit || runs.outcomes.empty())
        break;
      if (runs.outcomes.back().faults.empty()) {
        if (!runs.isTruncated)
          break;
      } else if (Trial trial = replay(problem, input); trial.failure) {
        return Refutation{std::move(input), std::move(*trial.failure)};
      }
    }
    return std::nullopt;
  }

  std::optional<Refutation> runFirst() {
    Input input = make(kRecipes.front());
    attempt(input, kRecipes.front().data);
    return std::move(found);
  }

  std::optional<Refutation> runUntil(llvm::function_ref<bool()> isEnough) {
    using enum DataStyle;
    for (const Recipe &recipe :
         {Recipe{1, 0, Zero, false}, Recipe{2, 1, Tiny, false},
          Recipe{8, 2, Tiny, false}, Recipe{32, 2, Zero, false}}) {
      Input input = make(recipe);
      fillMemory(input, problem, recipe.data, random);
      runOn(input, problem.runOptions(), {});
      if (found || isHopeless || isEnough())
        break;
    }
    return std::move(found);
  }

private:
  static constexpr uint64_t kStepsPerPhase = 200'000;

  /// Returns whether the source is defined on `input`.
  bool attempt(Input &input, DataStyle data, TestedInput how = {}) {
    fillMemory(input, problem, data, random);
    RunOptions options = problem.runOptions();
    // Until one has ended there is no telling a large kernel from a wild input,
    // but extreme values may well make a loop endless.
    if (longestRun != 0 || isWild(data))
      options.maxSteps =
          std::min(options.maxSteps, (8 * longestRun) + kStepsPerPhase);
    else if (problem.subject().hasOpenLoops())
      options.budget = problem.budget.part(share::kFirstTest);
    return runOn(input, options, how);
  }

  bool runOn(const Input &input, const RunOptions &options, TestedInput how) {
    Trial trial = replay(problem, input, options);
    evidence.add(trial, input);
    if (problem.options.onTest) {
      how.isSourceDefined = trial.result == Trial::Result::Agrees ||
                            trial.result == Trial::Result::Fails;
      how.trips = trial.trips;
      problem.options.onTest(how);
    }
    spent += trial.steps;
    if (trial.failure)
      found = {input, std::move(*trial.failure)};
    if (trial.result == Trial::Result::Inconclusive) {
      isHopeless = problem.budget.isSpent();
      longestRun = std::max<uint64_t>(longestRun, 1);
      return false;
    }
    longestRun = std::max(longestRun, trial.steps);
    return trial.result == Trial::Result::Agrees;
  }

  static bool isWild(DataStyle data) { return data == DataStyle::Edges; }

  int64_t pick(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random() % (high - low + 1));
  }

  uint64_t makeScalar(const Parameter &parameter, const Recipe &recipe) {
    const ScalarType type = parameter.type.element;
    if (type.isFloat() ||
        (!type.isIndex && recipe.data == DataStyle::Edges && !parameter.range))
      return makeValue(type, recipe.data, pick(0, 9), random);
    // Any integer may turn out to be a trip count or an index.
    int64_t value = recipe.index < 0 ? pick(recipe.range.low, recipe.range.high)
                                     : recipe.index;
    if (!type.isIndex && recipe.index > 1)
      value += pick(0, 3);
    value = parameter.isBlockId ? value % 2 : value * parameter.multipleOf;
    if (parameter.range)
      value = std::clamp(value, parameter.range->low, parameter.range->high);
    return value & maskOf(type.width);
  }

  Input make(const Recipe &recipe) {
    Input input = blankInput(signature);
    for (auto [index, parameter, argument] :
         llvm::enumerate(signature.parameters, input.arguments)) {
      for (uint64_t &scalar : argument.scalars)
        scalar = makeScalar(parameter, recipe);
      if (!parameter.type.isMemRef())
        continue;
      llvm::SmallVector<uint64_t> sizes(parameter.type.sizes.size());
      for (uint64_t &size : sizes)
        size = recipe.size < 0 ? pick(0, 4) : recipe.size;
      // An odd number of tiles ends with one that is cut short.
      for (auto [size, tile] : llvm::zip(sizes, parameter.tileSizes))
        size = llvm::alignTo((size * tile) - (size % 2 * (tile / 2)),
                             parameter.multipleOf);
      for (const auto &[size, leader] : signature.leaders)
        if (size.parameter == index)
          sizes[size.dim] =
              leader.parameter == index
                  ? sizes[leader.dim]
                  : input.arguments[leader.parameter].sizes[leader.dim];
      setShape(input, signature, index, sizes);
      if (recipe.isStrided)
        scatter(argument, parameter, random);
    }
    placeApart(input, signature);
    return input;
  }

  TestedInput overlap(Input &input, unsigned i, unsigned j, size_t variant) {
    oracle::overlap(input, signature, i, j, variant, random);
    const Parameter &first = signature.parameters[i],
                    &second = signature.parameters[j];
    using enum TestedInput::Layout;
    constexpr std::array kLayouts{Identical, OneUp, OneDown, Anywhere};
    TestedInput how;
    how.layout = kLayouts[std::min(variant, kLayouts.size() - 1)];
    how.writtenOverlaps =
        problem.target.isWritten[i] + problem.target.isWritten[j];
    how.mixesElementTypes = first.type.element != second.type.element;
    return how;
  }

  const Problem &problem;
  const Signature &signature;
  Evidence &evidence;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): verdicts must repeat.
  std::mt19937_64 random{1};

  uint64_t spent = 0, longestRun = 0;
  bool isHopeless = false;
  std::optional<Refutation> found;
};

} // namespace

std::optional<Refutation> oracle::test(const Problem &problem,
                                       Evidence &evidence) {
  if (!problem.target.atomics.empty() && !problem.target.parallels.empty())
    if (std::optional<Refutation> found =
            Tester(problem, evidence).sampleSchedules())
      return found;
  return Tester(problem, evidence).run();
}

std::optional<Refutation> oracle::testOnce(const Problem &problem,
                                           Evidence &evidence) {
  return Tester(problem, evidence).runFirst();
}

std::optional<Refutation>
oracle::testUntil(const Problem &problem, Evidence &evidence,
                  llvm::function_ref<bool()> isEnough) {
  return Tester(problem, evidence).runUntil(isEnough);
}
