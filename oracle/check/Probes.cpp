#include "oracle/check/Probes.h"

#include "llvm/ADT/STLExtras.h"

using namespace memproof;
using namespace memproof::oracle;
using Result = Trial::Result;

std::vector<Knob> oracle::knobsOf(const Signature &signature) {
  std::vector<Knob> knobs;
  for (auto [position, parameter] : llvm::enumerate(signature.parameters)) {
    const auto index = static_cast<unsigned>(position);
    const ValueType &type = parameter.type;
    if (type.kind == ValueType::Kind::Scalar && !type.element.isFloat() &&
        type.element.width > 1)
      knobs.push_back({index, std::nullopt});
    for (unsigned dim = 0; dim < type.sizes.size(); ++dim)
      if (!type.sizes[dim] && !signature.leaders.contains({index, dim}))
        knobs.push_back({index, dim});
  }
  return knobs;
}

/// Beyond this, runs are too long to try every neighbour and kind of data.
static constexpr uint64_t kLong = 1 << 13;

static std::set<uint64_t> valuesToTry(const Problem &problem) {
  // One more than what 8 bits count, and than the most threads of a block.
  std::set<uint64_t> values{257, 1025};
  auto addAround = [&](uint64_t c) {
    if (c <= kLong)
      values.insert({c - 1, c, 2 * c});
    if (c < static_cast<uint64_t>(kHuge))
      values.insert({c + 1, (2 * c) + 1});
  };
  for (const Program *program : {problem.source, &problem.target}) {
    if (!program)
      continue;
    llvm::for_each(program->landmarks, addAround);
    // A sum of a large constant leaves 32 bits after this many trips.
    for (const uint64_t c : program->landmarks)
      if (c > kLong)
        values.insert((kHuge / c) + 2);
    for (const Instruction &instruction : program->code)
      if (const Operation &op = instruction.operation;
          instruction.code == Opcode::Compute && !isFloatOp(op.op) &&
          op.width > 1 && op.width <= 16)
        addAround(uint64_t{1} << (op.width - 1));
  }
  return values;
}

namespace {

class Prober {
public:
  Prober(const Problem &problem, Evidence &evidence)
      : problem(problem), signature(problem.contract), evidence(evidence),
        knobs(knobsOf(signature)), example(evidence.findings->example) {
    if (example.empty())
      example = blankInput(signature).arguments;
    for (const unsigned i : signature.memRefs())
      for (const unsigned j : signature.parameters[i].mayOverlap)
        if (i < j)
          pairs.emplace_back(i, j);
  }

  Probing run() && {
    findBase();
    std::vector<Group> groups;
    for (size_t knob = 0; knob < knobs.size(); ++knob)
      groups.emplace_back(knob, Setting(knobs.size(), 0), kStepsPerKnob)
          .pace[knob] = 1;
    if (knobs.size() > 1)
      groups.emplace_back(0, Setting(knobs.size(), 1), kStepsPerKnob / 8);
    for (const uint64_t value : valuesToTry(problem))
      for (Group &group : groups)
        if (!isOver() && static_cast<int64_t>(value) > base[group.leader])
          turn(group, value);
    return std::move(result);
  }

  std::optional<Refutation> runAt(const Setting &setting) && {
    for (const DataStyle style :
         {DataStyle::Random, DataStyle::Tiny, DataStyle::Counting,
          DataStyle::Edges, DataStyle::Zero, DataStyle::Largest})
      if (isOver() ||
          attempt(setting, style, kStepsPerKnob).result == Result::Inconclusive)
        break;
    return std::move(result.refutation);
  }

private:
  static constexpr uint64_t kStepsPerKnob = uint64_t{1} << 26;

  /// A knob to turn, and those that have to follow it for the source to stay
  /// defined, as the input of a convolution follows its output.
  struct Group {
    size_t leader;
    /// By how much each knob grows as the leader grows by one.
    Setting pace;
    uint64_t stepsLeft;
    /// Of the last run.
    uint64_t value = 1, steps = 0;
    unsigned searchesLeft = 3;
  };

  bool isOver() const {
    return result.refutation || Clock::now() > problem.deadline;
  }

  /// A small input on which the source is defined, and the data for that.
  void findBase() {
    Setting found;
    for (const Knob &knob : knobs) {
      const Argument<uint64_t> &argument = example[knob.parameter];
      if (!knob.dim)
        found.push_back(
            asSigned(argument.scalars[0],
                     signature.parameters[knob.parameter].type.element.width));
      else
        found.push_back(argument.sizes.empty() ? 4 : argument.sizes[*knob.dim]);
    }
    const Setting small(knobs.size(), 3);
    Setting offsets = small;
    for (auto [knob, value] : llvm::zip(knobs, offsets))
      value = knob.dim ? 4 : 2;
    for (const Setting &candidate : {small, offsets, found})
      for (const DataStyle style :
           {DataStyle::Random, DataStyle::Tiny, DataStyle::Zero}) {
        base = candidate;
        data = style;
        if (const Trial trial = attempt(base, data, kStepsPerKnob / 4);
            trial.result == Result::Agrees || isOver())
          return;
      }
    data = DataStyle::Tiny;
  }

  Setting settingOf(size_t leader, const Setting &pace, uint64_t value) const {
    Setting setting = base;
    for (auto [own, speed] : llvm::zip(setting, pace))
      own = static_cast<int64_t>(own + (speed * (value - base[leader])));
    return setting;
  }

  /// Looks for followers with which the source is defined at `value`.
  bool findPace(Group &group, uint64_t value) {
    auto isDefined = [&](const Setting &pace) {
      return !isOver() &&
             charge(group, settingOf(group.leader, pace, value), data).result ==
                 Result::Agrees;
    };
    auto adopt = [&](llvm::function_ref<bool(size_t)> follows, int64_t speed) {
      Setting pace(knobs.size());
      for (size_t knob = 0; knob < pace.size(); ++knob)
        pace[knob] = knob == group.leader ? 1 : follows(knob) * speed;
      if (!isDefined(pace))
        return false;
      // Each follower that is not needed would multiply the work.
      for (size_t knob = 0; knob < pace.size(); ++knob)
        if (knob != group.leader && pace[knob] != 0)
          if (const int64_t kept = std::exchange(pace[knob], 0);
              !isDefined(pace))
            pace[knob] = kept;
      group.pace = std::move(pace);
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

  void turn(Group &group, uint64_t value) {
    // The work grows at least as the value does, if it grows at all.
    if (group.steps > kLong &&
        static_cast<double>(group.steps) * static_cast<double>(value) >
            static_cast<double>(group.stepsLeft) *
                static_cast<double>(group.value))
      return;
    Setting setting = settingOf(group.leader, group.pace, value);
    if (!tried.insert(setting).second)
      return;
    Trial trial = charge(group, setting, data);
    if (trial.result == Result::SourceUndefined && group.searchesLeft > 0 &&
        value <= kLong) {
      --group.searchesLeft;
      if (!findPace(group, value))
        return;
      setting = settingOf(group.leader, group.pace, value);
      trial = charge(group, setting, data);
    }
    constexpr uint64_t kMostSlowdown = 1 << 10;
    if (trial.outrunSource && problem.source && !isOver() &&
        trial.steps > kStepsPerKnob / 16 &&
        trial.steps / kMostSlowdown > *trial.outrunSource + (group.steps / 16))
      result.runsOnAt = value;
    if (trial.result != Result::Agrees)
      return;
    group.value = value;
    group.steps = trial.steps;
    result.largest = std::max(result.largest, value);
    if (value > kLong)
      return;
    ++round;
    charge(group, setting,
           round % 2 == 0 ? DataStyle::Least : DataStyle::Largest);
    if (value == 257 || value == 1025)
      charge(group, setting,
             round % 2 != 0 ? DataStyle::Least : DataStyle::Largest);
    if (!pairs.empty())
      charge(group, setting, data, /*overlaps=*/true);
  }

  Trial charge(Group &group, const Setting &setting, DataStyle style,
               bool overlaps = false) {
    if (group.stepsLeft == 0 || isOver())
      return {};
    Trial trial = attempt(setting, style, group.stepsLeft, overlaps);
    group.stepsLeft -= std::min(group.stepsLeft, trial.steps);
    return trial;
  }

  /// Nothing if it does not fit the types, or is too large to run.
  std::optional<Input> inputAt(const Setting &setting) {
    constexpr uint64_t kMostCells = uint64_t{1} << 26;
    Input input = blankInput(signature);
    for (auto [argument, given, parameter] :
         llvm::zip(input.arguments, example, signature.parameters)) {
      argument.scalars = given.scalars;
      argument.sizes.resize(parameter.type.sizes.size());
      // Either value of a flag may be the one that leads to the loops.
      if (parameter.type.element.width == 1 && !parameter.range)
        for (uint64_t &flag : argument.scalars)
          flag = random() % 2;
    }
    for (auto [knob, value] : llvm::zip(knobs, setting)) {
      const Parameter &parameter = signature.parameters[knob.parameter];
      Argument<uint64_t> &argument = input.arguments[knob.parameter];
      const unsigned width = parameter.type.element.width;
      if (knob.dim)
        argument.sizes[*knob.dim] = value;
      else if (parameter.range)
        argument.scalars[0] =
            std::clamp(value, parameter.range->low, parameter.range->high) &
            maskOf(width);
      else if (fitsSigned(value, width) || llvm::isUIntN(width, value))
        argument.scalars[0] = value & maskOf(width);
      else
        return std::nullopt;
    }
    for (const auto &[size, leader] : signature.leaders)
      input.arguments[size.parameter].sizes[size.dim] =
          input.arguments[leader.parameter].sizes[leader.dim];
    for (const unsigned index : signature.memRefs()) {
      setShape(input, signature, index,
               llvm::to_vector(input.arguments[index].sizes));
      uint64_t cells = 1;
      for (const uint64_t size : input.arguments[index].sizes)
        cells = llvm::SaturatingMultiply(cells, std::max<uint64_t>(size, 1));
      if (cells > kMostCells &&
          llvm::is_contained(signature.parameters[index].type.sizes,
                             std::nullopt))
        return std::nullopt;
    }
    placeApart(input, signature);
    return input;
  }

  Trial attempt(const Setting &setting, DataStyle style, uint64_t steps,
                bool overlaps = false) {
    std::optional<Input> input = inputAt(setting);
    if (!input)
      return {};
    if (overlaps) {
      const auto [i, j] = pairs[random() % pairs.size()];
      overlap(*input, signature, i, j, round % 3, random);
    }
    fillMemory(*input, problem, style, random);
    RunOptions options = problem.runOptions();
    options.maxSteps = std::min(options.maxSteps, steps);
    Trial trial = replay(problem, *input, options);
    evidence.add(trial, *input);
    if (trial.failure)
      result.refutation = {std::move(*input), *trial.failure};
    return trial;
  }

  const Problem &problem;
  const Signature &signature;
  Evidence &evidence;
  const std::vector<Knob> knobs;
  std::vector<Argument<uint64_t>> example;
  std::vector<std::pair<unsigned, unsigned>> pairs;
  Setting base;
  DataStyle data = DataStyle::Random;
  std::set<Setting> tried;
  uint64_t round = 0;
  // NOLINTNEXTLINE(bugprone-random-generator-seed): verdicts must repeat.
  std::mt19937_64 random{1};
  Probing result;
};

} // namespace

Probing oracle::probe(const Problem &problem, Evidence &evidence) {
  return Prober(problem, evidence).run();
}

std::optional<Refutation> oracle::probeAt(const Problem &problem,
                                          Evidence &evidence,
                                          const Setting &setting) {
  return Prober(problem, evidence).runAt(setting);
}
