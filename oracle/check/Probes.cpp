#include "oracle/check/Probes.h"

#include "llvm/ADT/STLExtras.h"

using namespace memproof;
using namespace memproof::oracle;
using Result = Trial::Result;

/// Beyond this, runs are too long to try every neighbour of a constant.
static constexpr uint64_t kLong = 1 << 13;

static std::set<uint64_t> landmarksOf(const Problem &problem) {
  std::set<uint64_t> all = problem.target.landmarks;
  if (problem.source)
    all.insert(problem.source->landmarks.begin(),
               problem.source->landmarks.end());
  return all;
}

static std::set<uint64_t> valuesToTry(const Problem &problem) {
  // Past what 8 bits count, the most threads of a block, what an f16 counts,
  // 16 bits, what an f32 counts, the last size that is not huge, and 32 bits.
  std::set<uint64_t> values{257,           1025,      4099,           70001,
                            (1 << 24) + 1, kHuge - 1, (2 * kHuge) + 1};
  auto addAround = [&](uint64_t c) {
    if (c <= kLong)
      values.insert({c - 1, c, 2 * c});
    if (c < static_cast<uint64_t>(kHuge))
      values.insert({c + 1, (2 * c) + 1});
  };
  const std::set<uint64_t> landmarks = landmarksOf(problem);
  llvm::for_each(landmarks, addAround);
  // A sum of a large constant leaves 32 bits after this many trips.
  for (const uint64_t c : landmarks)
    if (c > kLong)
      values.insert((kHuge / c) + 2);
  // So many tiles of so many cells.
  if (const auto end = landmarks.upper_bound(kLong);
      std::distance(landmarks.begin(), end) >= 2)
    values.insert((*std::prev(end) * *std::prev(end, 2)) + 1);
  for (const Program *program : {problem.source, &problem.target})
    if (program)
      for (const Instruction &instruction : program->code)
        if (const Operation &op = instruction.operation;
            instruction.code == Opcode::Compute && !isFloatOp(op.op) &&
            op.width > 1 && op.width <= 16) {
          // Only the last value of a counter may show that it has overflowed.
          values.insert(uint64_t{1} << (op.width - 1));
          addAround(uint64_t{1} << (op.width - 1));
        }
  return values;
}

/// Where several knobs grow at once, work soon runs out.
static std::set<uint64_t> fewValuesToTry(const Problem &problem) {
  std::set<uint64_t> values{17, 257};
  const std::set<uint64_t> landmarks = landmarksOf(problem);
  uint64_t last = kLong;
  for (const uint64_t c : llvm::reverse(landmarks))
    if (c < last) {
      values.insert({c + 1, (2 * c) + 1});
      last = (c * 3 / 4) + 1;
    }
  return values;
}

namespace {

/// A direction in which inputs grow: a knob, and those that have to follow it
/// for the source to stay defined, as the input of a convolution follows its
/// output. What leads may also be the contents of a memref.
struct Ray {
  Probe probeAt(uint64_t value) const {
    Probe probe = start;
    for (auto [own, speed] : llvm::zip(probe.setting, pace))
      own += speed * (static_cast<int64_t>(value) - origin);
    if (probe.planted)
      probe.planted->data.value = value;
    return probe;
  }

  /// The probe for the value `origin`.
  Probe start;
  int64_t origin = 0;
  /// By how much each knob grows as the value grows by one.
  Setting pace;
  std::optional<size_t> leader;
  uint64_t stepsLeft = 0;
  unsigned searchesLeft = 3;
  /// The source was undefined on the last run that ended.
  bool isPastClaim = false;

  /// Of the last run on which both sides agreed.
  uint64_t value = 1, steps = 0;
  /// The largest value whose run was cheap, and longer than that of the base.
  std::optional<uint64_t> anchor = {};
};

class Prober {
public:
  Prober(const Problem &problem, Evidence &evidence)
      : problem(problem), evidence(evidence), knobs(knobsOf(problem.contract)),
        example(evidence.observations->example) {
    if (example.empty())
      example = blankInput(problem.contract).arguments;
  }

  Probing run() && {
    findBase();
    std::vector<Ray> rays = singleRays();
    std::set<uint64_t> values = valuesToTry(problem);
    thresholds = findThresholds(problem);
    for (const Threshold &threshold : thresholds)
      if (threshold.isOutOfReach)
        result.longRuns.push_back({threshold, base, INFINITY});
      else
        values.insert(threshold.count);
    const auto firstLong = values.upper_bound(kLong);
    follow(rays, llvm::make_range(values.begin(), firstLong));
    std::vector<Ray> helped = helpedRays(rays);
    follow(helped, llvm::make_range(values.begin(), firstLong));
    llvm::append_range(rays, helped);
    std::vector<Ray> joint = jointRays(rays);
    for (const uint64_t value : fewValuesToTry(problem))
      for (Ray &ray : joint)
        turn(ray, value);

    for (const Ray &ray : llvm::concat<Ray>(rays, joint))
      if (ray.anchor)
        anchors.push_back(ray.probeAt(*ray.anchor));
    // Data that decides when a loop ends, as a string's does, is a variation.
    if (!rays.empty() &&
        (anchors.empty() ||
         llvm::any_of(problem.subject().repetitions, [](const auto &loop) {
           return loop.kind == Repetition::Kind::While;
         })))
      anchors.push_back({Setting(knobs.size(), 1025), base.data});
    varyAnchors();

    for (const uint64_t value : llvm::make_range(firstLong, values.end())) {
      for (Ray &ray : rays)
        ray.stepsLeft = ray.leader ? kStepsPerRay / 2 : kStepsPerRay / 16;
      follow(rays, std::array{value});
    }
    return std::move(result);
  }

  Probing runAt(const Setting &setting) && {
    for (const DataStyle style : {DataStyle::Random, DataStyle::Tiny}) {
      anchors = {{setting, style}};
      if (const Trial trial = attempt(anchors[0], kStepsPerRay);
          trial.result == Result::Agrees) {
        result.frontiers.push_back({setting, trial.longestLoop, trial.steps});
        break;
      }
    }
    varyAnchors();
    return std::move(result);
  }

  Probing runLonger(llvm::ArrayRef<Probing::LongRun> runs) && {
    const uint64_t most = problem.options.maxSteps;
    for (const Probing::LongRun &run : llvm::reverse(runs)) {
      // The guess is of both sides, and a loop may stop growing.
      if (run.steps > 4 * static_cast<double>(most) ||
          attempt(run.probe, most).hitsLimit)
        result.longRuns = {run};
      if (result.refutation || !result.longRuns.empty())
        break;
    }
    return std::move(result);
  }

private:
  static constexpr uint64_t kStepsPerRay = uint64_t{1} << 26,
                            kStepsToVary = uint64_t{1} << 24,
                            kCheap = uint64_t{1} << 16;

  bool isOver() const { return result.refutation || problem.budget.isSpent(); }

  /// A small input on which the source is defined.
  void findBase() {
    Setting found;
    for (const Knob &knob : knobs) {
      const Argument<uint64_t> &argument = example[knob.parameter];
      const ValueType &type = problem.contract.parameters[knob.parameter].type;
      if (!knob.dim)
        found.push_back(asSigned(argument.scalars[0], type.element.width));
      else
        found.push_back(argument.sizes.empty()
                            ? 4
                            : static_cast<int64_t>(argument.sizes[*knob.dim]));
    }
    const Setting small(knobs.size(), 3);
    Setting offsets = small;
    for (auto [knob, value] : llvm::zip(knobs, offsets))
      value = knob.dim ? 4 : 2;
    for (const Setting &candidate : {small, offsets, found})
      for (const DataStyle style :
           {DataStyle::Random, DataStyle::Tiny, DataStyle::Zero}) {
        base = {candidate, style};
        if (const Trial trial = attempt(base, kStepsPerRay / 4);
            trial.result == Result::Agrees || isOver()) {
          baseSteps = trial.steps;
          covered = trial.trips;
          return;
        }
      }
    base.data = DataStyle::Tiny;
  }

  std::vector<Ray> singleRays() const {
    std::vector<Ray> rays;
    const Setting still(knobs.size(), 0);
    for (auto [index, knob] : llvm::enumerate(knobs))
      for (const int64_t sign : {1, -1})
        if (sign > 0 || !knob.dim)
          rays.emplace_back(base, sign * base.setting[index], still, index,
                            kStepsPerRay)
              .pace[index] = sign;
    for (const unsigned index : problem.contract.memRefs())
      if (const ScalarType type =
              problem.contract.parameters[index].type.element;
          !type.isFloat() && type.width >= 8)
        for (const DataStyle style : {DataStyle::Uniform, DataStyle::Step})
          rays.emplace_back(base, 0, still, std::nullopt, kStepsPerRay / 16)
              .start.planted = {index, style};
    return rays;
  }

  /// A loop up to the least of two sizes grows with neither alone. So the knobs
  /// that have made no run longer are turned together, and with each that has.
  std::vector<Ray> helpedRays(llvm::ArrayRef<Ray> rays) {
    constexpr uint64_t kValue = 65;
    auto isUpward = [](const Ray &ray) {
      return ray.leader && ray.pace[*ray.leader] > 0;
    };
    std::vector<size_t> idle;
    for (const Ray &ray : rays)
      if (isUpward(ray) && !ray.anchor && !ray.isPastClaim)
        idle.push_back(ray.leader.value_or(0));
    std::vector<Ray> helped;
    auto stepsOf = [&](const Ray &ray) {
      const Trial trial =
          isOver() ? Trial() : attempt(ray.probeAt(kValue), kStepsPerRay / 16);
      return trial.result == Result::Agrees ? trial.steps : 0;
    };
    for (const Ray &ray : rays) {
      if (idle.empty() || !isUpward(ray) ||
          (!ray.anchor && ray.leader != idle.front()))
        continue;
      Ray more{ray.start, ray.origin, ray.pace, ray.leader, kStepsPerRay};
      for (const size_t knob : idle)
        more.pace[knob] = 1;
      if (more.pace != ray.pace &&
          stepsOf(more) > std::max(stepsOf(ray), baseSteps) + kValue)
        helped.push_back(std::move(more));
    }
    return helped;
  }

  /// Each two of the rays that make loops longer, and all of them.
  std::vector<Ray> jointRays(llvm::ArrayRef<Ray> rays) const {
    constexpr size_t kMostPairs = 10;
    std::set<Setting> paces;
    for (const Ray &ray : rays)
      if (ray.anchor && ray.leader && ray.pace[*ray.leader] > 0)
        paces.insert(ray.pace);
    std::vector<Ray> joint;
    auto add = [&](const Setting &first, const Setting &second) {
      Ray &ray =
          joint.emplace_back(base, 3, first, std::nullopt, kStepsPerRay / 8, 0);
      // Sizes that are equal hide a mix-up of the two.
      for (auto [own, pace, other] :
           llvm::zip(ray.start.setting, ray.pace, second))
        if (other > pace) {
          pace = other;
          own += 2 * other;
        }
    };
    for (auto first = paces.begin(); first != paces.end(); ++first)
      for (auto second = std::next(first);
           second != paces.end() && joint.size() < kMostPairs; ++second)
        add(*first, *second);
    if (knobs.size() > 1)
      joint.emplace_back(base, 3, Setting(knobs.size(), 1), std::nullopt,
                         kStepsPerRay / 8);
    return joint;
  }

  /// Looks for followers with which the source is defined at `value`.
  bool findPace(Ray &ray, uint64_t value) {
    Ray tried = ray;
    auto isDefined = [&] {
      return charge(ray, tried.probeAt(value)).result == Result::Agrees;
    };
    auto adopt = [&](llvm::function_ref<bool(size_t)> follows, int64_t speed) {
      for (auto [knob, pace] : llvm::enumerate(tried.pace))
        if (knob != ray.leader)
          pace = follows(knob) * speed;
      if (!isDefined())
        return false;
      // Each follower that is not needed would multiply the work.
      for (auto [knob, pace] : llvm::enumerate(tried.pace))
        if (knob != ray.leader && pace != 0)
          if (const int64_t kept = std::exchange(pace, 0); !isDefined())
            pace = kept;
      ray.pace = tried.pace;
      return true;
    };
    for (const int64_t speed : {1, 2, 4, 8}) {
      if (adopt([&](size_t knob) { return knobs[knob].dim.has_value(); },
                speed) ||
          adopt([](size_t) { return true; }, speed))
        return true;
      for (size_t other = 0; other < knobs.size(); ++other)
        if (adopt([&](size_t knob) { return knob == other; }, speed))
          return true;
    }
    return false;
  }

  template <typename Values>
  void follow(std::vector<Ray> &rays, const Values &values) {
    for (const uint64_t value : values) {
      const auto threshold =
          std::ranges::find(thresholds, value, &Threshold::count);
      for (Ray &ray : rays)
        // A negative bound of an unsigned loop is no count to pass.
        if (!turn(ray, value) && !ray.isPastClaim &&
            (ray.anchor || !ray.leader || ray.pace[*ray.leader] > 0) &&
            threshold != thresholds.end())
          result.longRuns.push_back(
              {*threshold, ray.probeAt(value), guessSteps(ray, value)});
    }
  }

  /// The work grows at least as the value does, if it grows at all.
  double guessSteps(const Ray &ray, uint64_t value) const {
    return ray.steps <= 2 * baseSteps
               ? 0
               : static_cast<double>(ray.steps - baseSteps) *
                     static_cast<double>(value) /
                     static_cast<double>(ray.value);
  }

  /// Gives false if the run is too long.
  bool turn(Ray &ray, uint64_t value) {
    if (static_cast<int64_t>(value) <= ray.origin)
      return true;
    if (guessSteps(ray, value) > static_cast<double>(ray.stepsLeft))
      return false;
    if (!ray.start.planted && !tried.insert(ray.probeAt(value).setting).second)
      return true;
    Trial trial = charge(ray, ray.probeAt(value));
    if (trial.result == Result::SourceUndefined && ray.searchesLeft > 0 &&
        value <= kLong) {
      --ray.searchesLeft;
      if (findPace(ray, value))
        trial = charge(ray, ray.probeAt(value));
    }
    if (!trial.hitsLimit)
      ray.isPastClaim = trial.result == Result::SourceUndefined;
    constexpr uint64_t kMostSlowdown = 1 << 10, kLongestEndless = 1 << 18;
    if (trial.outrunSource && problem.source && !isOver() &&
        trial.steps > kStepsPerRay / 16 && value <= kLongestEndless &&
        trial.steps / kMostSlowdown > *trial.outrunSource + (ray.steps / 16))
      result.runsOnAt = value;
    if (trial.result != Result::Agrees)
      return !trial.hitsLimit;
    ray.value = value;
    ray.steps = trial.steps;
    if (trial.steps > baseSteps && value <= kLong &&
        (trial.steps <= kCheap || !ray.anchor))
      ray.anchor = value;
    Probe probe = ray.probeAt(value);
    if (coversMore(trial)) {
      anchors.push_back(probe);
      result.frontiers.push_back(
          {probe.setting, trial.longestLoop, trial.steps});
    }
    if (value <= kLong && ray.leader) {
      probe.data = ++round % 2 == 0 ? DataStyle::Least : DataStyle::Largest;
      probe.overlap = round % 4 < 2 ? std::optional(round % 3) : std::nullopt;
      charge(ray, probe);
    }
    return true;
  }

  bool coversMore(const Trial &trial) {
    covered.resize(trial.trips.size());
    bool isMore = false;
    for (auto [most, ran] : llvm::zip(covered, trial.trips)) {
      isMore |= ran > most;
      most = std::max(most, ran);
    }
    return isMore;
  }

  void varyAnchors() {
    for (const Probe &anchor : anchors) {
      Ray ray{anchor, 0, {}, std::nullopt, kStepsToVary / anchors.size()};
      // A scalar that is varied may turn out to count the trips of a loop.
      for (const Probe &probe : variationsOf(anchor, problem, random))
        charge(ray, probe, /*share=*/4);
    }
  }

  /// Spends at most one `share` of what `ray` has left.
  Trial charge(Ray &ray, const Probe &probe, uint64_t share = 1) {
    if (ray.stepsLeft <= baseSteps || isOver()) {
      Trial none;
      none.hitsLimit = true;
      return none;
    }
    Trial trial = attempt(probe, ray.stepsLeft / share);
    ray.stepsLeft -= std::min(ray.stepsLeft, trial.steps);
    return trial;
  }

  Trial attempt(const Probe &probe, uint64_t steps) {
    std::optional<Input> input = inputOf(probe, problem, example, random);
    if (!input)
      return {};
    RunOptions options = problem.runOptions();
    options.maxSteps = std::min(options.maxSteps, steps);
    Trial trial = replay(problem, *input, options);
    evidence.add(trial, *input);
    if (trial.failure)
      result.refutation = {std::move(*input), *trial.failure};
    return trial;
  }

  const Problem &problem;
  Evidence &evidence;
  const std::vector<Knob> knobs;
  std::vector<Argument<uint64_t>> example;
  Probe base;
  uint64_t baseSteps = 0;
  /// As Trial::trips, over the base and the rays.
  std::vector<uint8_t> covered;
  /// The probes whose variations are to be tried.
  std::vector<Probe> anchors;
  std::vector<Threshold> thresholds;
  std::set<Setting> tried;
  size_t round = 0;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): verdicts must repeat.
  std::mt19937_64 random{1};
  Probing result;
};

} // namespace

Probing oracle::probe(const Problem &problem, Evidence &evidence) {
  return Prober(problem, evidence).run();
}

Probing oracle::probeAt(const Problem &problem, Evidence &evidence,
                        const Setting &setting) {
  return Prober(problem, evidence).runAt(setting);
}

Probing oracle::probeLonger(const Problem &problem, Evidence &evidence,
                            llvm::ArrayRef<Probing::LongRun> runs) {
  return Prober(problem, evidence).runLonger(runs);
}
