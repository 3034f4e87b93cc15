#include "oracle/check/Probe.h"

#include "llvm/ADT/SetVector.h"

using namespace memproof;
using namespace memproof::oracle;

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

/// Gives whether the values fit their types.
static bool turnKnobs(Input &input, const Signature &signature,
                      const Setting &setting) {
  for (auto [knob, value] : llvm::zip(knobsOf(signature), setting)) {
    const Parameter &parameter = signature.parameters[knob.parameter];
    Argument<uint64_t> &argument = input.arguments[knob.parameter];
    const unsigned width = parameter.type.element.width;
    if (knob.dim && value >= 0)
      argument.sizes[*knob.dim] = value;
    else if (parameter.range)
      argument.scalars[0] =
          std::clamp(value, parameter.range->low, parameter.range->high) &
          maskOf(width);
    else if (!knob.dim &&
             (fitsSigned(value, width) || llvm::isUIntN(width, value)))
      argument.scalars[0] = value & maskOf(width);
    else
      return false;
  }
  for (const auto &[size, leader] : signature.leaders)
    input.arguments[size.parameter].sizes[size.dim] =
        input.arguments[leader.parameter].sizes[leader.dim];
  return true;
}

static bool place(Input &input, const Signature &signature, const Probe &probe,
                  std::mt19937_64 &random) {
  std::vector<std::pair<unsigned, unsigned>> pairs;
  for (const unsigned index : signature.memRefs()) {
    const Parameter &parameter = signature.parameters[index];
    Argument<uint64_t> &argument = input.arguments[index];
    for (uint64_t &size : argument.sizes)
      size = llvm::alignTo(size, parameter.multipleOf);
    setShape(input, signature, index, llvm::to_vector(argument.sizes));
    uint64_t cells = 1;
    for (const uint64_t size : argument.sizes)
      cells = llvm::SaturatingMultiply(cells, std::max<uint64_t>(size, 1));
    if (cells >> (kReachBits - 2) != 0)
      return false;
    if (probe.isStrided)
      scatter(argument, parameter, random);
    for (const unsigned other : parameter.mayOverlap)
      if (index < other)
        pairs.emplace_back(index, other);
  }
  placeApart(input, signature);
  if (probe.isMisaligned)
    for (const unsigned index : signature.memRefs())
      input.arguments[index].address += signature.parameters[index].alignment;
  if (probe.overlap && !pairs.empty()) {
    const auto [i, j] = pairs[random() % pairs.size()];
    overlap(input, signature, i, j, *probe.overlap, random);
  }
  return true;
}

std::optional<Input> oracle::inputOf(const Probe &probe, const Problem &problem,
                                     llvm::ArrayRef<Argument<uint64_t>> example,
                                     std::mt19937_64 &random) {
  const Signature &signature = problem.contract;
  Input input = blankInput(signature);
  uint64_t ordinal = 0;
  for (auto [argument, given, parameter] :
       llvm::zip(input.arguments, example, signature.parameters)) {
    const ScalarType type = parameter.type.element;
    argument.scalars = given.scalars;
    argument.sizes.resize(parameter.type.sizes.size());
    for (uint64_t &scalar : argument.scalars)
      // Either value of a flag may be the one that leads to the loops.
      if (type.width == 1 && !parameter.range)
        scalar = random() % 2;
      else if (probe.variesScalars && !parameter.range)
        scalar = makeValue(type, probe.data, ordinal++, random);
  }
  if (!turnKnobs(input, signature, probe.setting) ||
      !place(input, signature, probe, random))
    return std::nullopt;
  fillMemory(input, problem, probe.data, random);
  if (probe.planted)
    fillMemRef(input, signature, probe.planted->parameter, probe.planted->data,
               ordinal, random);
  return input;
}

/// The values with which either side may compare its data.
static llvm::SmallVector<uint64_t> thresholdsOf(const Problem &problem,
                                                const Setting &setting) {
  constexpr size_t kMostConstants = 24;
  llvm::SetVector<uint64_t> values;
  for (auto [knob, value] : llvm::zip(knobsOf(problem.contract), setting))
    if (!knob.dim)
      values.insert(value);
  // Of an unrolled loop, the many small constants are mostly offsets.
  std::set<uint64_t, std::greater<>> constants;
  for (const Program *program : {problem.source, &problem.target})
    if (program)
      for (const ConstantReg &constant : program->constants)
        if (constant.width > 1 && !constant.isPoison)
          constants.insert(asSigned(constant.bits, constant.width));
  values.insert(constants.begin(),
                std::next(constants.begin(),
                          static_cast<ptrdiff_t>(
                              std::min(constants.size(), kMostConstants))));
  return llvm::to_vector(values);
}

std::vector<Probe> oracle::variationsOf(const Probe &anchor,
                                        const Problem &problem,
                                        std::mt19937_64 &random) {
  const std::vector<Knob> knobs = knobsOf(problem.contract);
  auto anyParameter = [&](auto test) {
    return llvm::any_of(problem.contract.parameters, test);
  };
  std::vector<Probe> all;
  auto add = [&]() -> Probe & { return all.emplace_back(anchor); };

  add().isMisaligned = true;
  if (anyParameter([](const Parameter &p) {
        return !p.type.isDense && p.type.isMemRef();
      }))
    for (unsigned count = 0; count < 6; ++count)
      add().isStrided = true;
  if (anyParameter([](const Parameter &p) { return !p.mayOverlap.empty(); }))
    for (size_t variant = 0; variant < 8; ++variant)
      add().overlap = variant % 4;

  using enum DataStyle;
  for (const DataStyle style : {Edges, Largest, Least, Random, Zero,
                                SignedZeros, Counting, Terminated}) {
    Probe &probe = add();
    probe.data = style;
    probe.variesScalars = style == Edges || style == Random;
  }

  for (auto [index, knob] : llvm::enumerate(knobs)) {
    const int64_t own = anchor.setting[index];
    for (const int64_t value : {int64_t{0}, int64_t{1}, own + 1})
      add().setting[index] = value;
    if (!knob.dim)
      for (const int64_t value : {int64_t{-5}, int64_t{77}, -kHuge, kHuge - 1})
        add().setting[index] = value;
  }
  for (const uint64_t value : thresholdsOf(problem, anchor.setting))
    add().data = {Around, value};

  // Some faults need two of these at once.
  const size_t singles = all.size();
  for (unsigned count = 0; count < 16; ++count) {
    Probe mixed = all[random() % singles];
    if (!knobs.empty()) {
      const size_t index = random() % knobs.size();
      mixed.setting[index] += static_cast<int64_t>(random() % 8);
    }
    mixed.isStrided = random() % 2 == 0;
    mixed.isMisaligned = random() % 2 == 0;
    mixed.variesScalars = true;
    all.push_back(std::move(mixed));
  }
  return all;
}
