#include "tests/support/Samples.h"

#include "oracle/import/Import.h"
#include "oracle/machine/Layout.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::test;
using namespace memproof::oracle;

static constexpr uint64_t kFirstAddress = 1 << 16;
static constexpr uint64_t kMargin = 16;

/// The addresses that memref `index` spans.
static Span<uint64_t> reachOf(const Input &input, const Signature &signature,
                              unsigned index) {
  const Argument<uint64_t> &argument = input.arguments[index];
  const Span<uint64_t> span =
      spanOf(Concrete::get(), argument, signature.parameters[index].type);
  return {argument.address + span.begin, argument.address + span.end};
}

/// Starts the span of memref `index` at `begin`, or as soon after as its
/// alignment allows.
static void moveTo(Input &input, const Signature &signature, unsigned index,
                   uint64_t begin) {
  const Parameter &parameter = signature.parameters[index];
  uint64_t &address = input.arguments[index].address;
  address = llvm::alignTo(
      address + begin - reachOf(input, signature, index).begin,
      std::max(parameter.alignment, parameter.type.element.bytes()));
}

static void chooseShape(Sample &sample, const Signature &signature,
                        unsigned index, Random &random) {
  const ValueType &type = signature.parameters[index].type;
  llvm::SmallVector<uint64_t> sizes(type.sizes.size());
  for (uint64_t &size : sizes)
    size = between(random, 0, 9);
  setShape(sample.input, signature, index, sizes);
  if (type.isDense)
    return;

  Argument<uint64_t> &argument = sample.input.arguments[index];
  if (!type.offset) {
    argument.offset = between(random, -3, 6);
    sample.hasOpenLayout = true;
  }
  // One factor for all dimensions keeps the cells distinct.
  const int64_t factor = between(random, 1, 3);
  for (auto [fixed, stride] : llvm::zip(type.strides, argument.strides)) {
    if (fixed)
      continue;
    stride *= between(random, 0, 1) == 0 ? factor : -factor;
    sample.hasOpenLayout = true;
  }
}

/// Moves each memref onto another, wherever the contract allows it.
static void pileUp(Input &input, const Signature &signature, Random &random) {
  for (const unsigned index : signature.memRefs()) {
    const auto &partners = signature.parameters[index].mayOverlap;
    if (partners.empty())
      continue;
    const Span<uint64_t> partner =
        reachOf(input, signature, partners[random() % partners.size()]);
    const auto bytes = static_cast<int64_t>(partner.end - partner.begin);
    const int64_t shift =
        between(random, 0, 3) == 0 ? 0 : between(random, -bytes / 2, bytes / 2);
    const uint64_t before = input.arguments[index].address;
    moveTo(input, signature, index, partner.begin + shift);
    if (!keepsContract(input, signature))
      input.arguments[index].address = before;
  }
}

static uint64_t randomBits(ScalarType type, bool isSmall, Random &random) {
  if (type.isFloat()) {
    // Finite, and with enough digits that every sum is rounded.
    const double value = std::ldexp(
        static_cast<double>(between(random, -(1 << 23), 1 << 23)), -23);
    return type.width == 64
               ? std::bit_cast<uint64_t>(value)
               : std::bit_cast<uint32_t>(static_cast<float>(value));
  }
  if (isSmall)
    return between(random, -2, 6) & maskOf(type.width);
  // An index may be a trip count, so a huge one has to be negative.
  return type.isIndex ? random() | (uint64_t{1} << 63)
                      : random() & maskOf(type.width);
}

static void fill(Sample &sample, const Signature &signature, Random &random) {
  Bytes &contents = sample.input.spaces.front().contents;
  for (uint64_t at = 0; at < sample.memory.size(); at += 8)
    contents.store(sample.start + at, 8, {random(), 0});

  // Only small values fall on both sides of the kernels' comparisons.
  const bool hasSmallCells = between(random, 0, 2) == 0;
  for (auto [parameter, argument] :
       llvm::zip(signature.parameters, sample.input.arguments)) {
    const ScalarType element = parameter.type.element;
    for (uint64_t &bits : argument.scalars)
      bits = randomBits(
          element, between(random, 0, element.isIndex ? 7 : 1) > 0, random);
    if (parameter.type.isMemRef())
      forEachCell(argument, parameter.type, UINT64_MAX,
                  [&](llvm::ArrayRef<uint64_t>, uint64_t address) {
                    contents.store(
                        address, element.bytes(),
                        {randomBits(element, hasSmallCells, random), 0});
                  });
  }
  for (auto [at, byte] : llvm::enumerate(sample.memory))
    byte = contents.load(sample.start + at, 1).bits;
}

Sample test::makeSample(const Signature &signature, bool wantsOverlap,
                        Random &random) {
  Sample sample;
  Input &input = sample.input;
  input = blankInput(signature);
  const llvm::SmallVector<unsigned> memRefs = signature.memRefs();
  uint64_t next = kFirstAddress;
  for (const unsigned index : memRefs) {
    chooseShape(sample, signature, index, random);
    moveTo(input, signature, index, next);
    next = reachOf(input, signature, index).end + between(random, 0, kMargin);
  }
  if (wantsOverlap)
    pileUp(input, signature, random);

  Span<uint64_t> all{kFirstAddress, kFirstAddress};
  for (const unsigned index : memRefs) {
    const Span<uint64_t> reach = reachOf(input, signature, index);
    all = {std::min(all.begin, reach.begin), std::max(all.end, reach.end)};
    for (const unsigned other : signature.parameters[index].mayOverlap)
      sample.overlaps |=
          overlaps(Concrete::get(), input, signature, index, other) != 0;
  }
  sample.start = llvm::alignDown(all.begin - kMargin, Sample::kAlignment);
  sample.memory.resize(llvm::alignTo(all.end + kMargin, Sample::kAlignment) -
                       sample.start);
  fill(sample, signature, random);
  return sample;
}

std::string test::describe(const Sample &sample, const Signature &signature) {
  auto list = [](llvm::ArrayRef<uint64_t> words) {
    return llvm::join(llvm::map_range(words,
                                      [](uint64_t word) {
                                        return std::to_string(
                                            static_cast<int64_t>(word));
                                      }),
                      ", ");
  };
  std::string text;
  for (auto [index, argument] : llvm::enumerate(sample.input.arguments)) {
    text += llvm::formatv("  argument {0}: ", index);
    if (signature.parameters[index].type.isMemRef())
      text +=
          llvm::formatv("at byte {0}, offset {1}, sizes [{2}], strides [{3}]\n",
                        argument.address - sample.start, list(argument.offset),
                        list(argument.sizes), list(argument.strides));
    else
      text += list(argument.scalars) + "\n";
  }
  return text;
}

llvm::Expected<Program> test::importKernel(mlir::ModuleOp module) {
  std::vector<EntryPoint> entries = importModule(module);
  if (entries.size() != 1)
    return makeError("expected one entry point");
  if (const auto *problem = std::get_if<Unsupported>(&entries[0].program))
    return makeError(problem->reason + " is not supported");
  return std::get<Program>(std::move(entries[0].program));
}

Interpretation test::interpret(const Program &program, const Sample &sample) {
  // In one schedule alone, atomics may happen to order a pair that races.
  constexpr uint64_t kMostSchedules = 1024;
  RunOptions options;
  options.maxSteps = uint64_t{1} << 30;
  const Exploration<Concrete> runs =
      explore(Concrete::get(), program, program.signature, sample.input,
              options, kMostSchedules);
  if (runs.limit)
    return {{}, {}, runs.limit};
  // The search ends at a schedule that is undefined.
  const Outcome<Concrete> &outcome = runs.outcomes.back();
  if (outcome.outside != 0)
    return {{}, {}, "an input outside the claim"};
  if (!outcome.faults.empty()) {
    const FaultKind kind = outcome.faults.front().kind;
    return {{}, kind, std::string("undefined: ") + oracle::describe(kind)};
  }

  if (runs.isTruncated || runs.unexplored)
    return {{}, {}, runs.unexplored.value_or("too many schedules")};

  Interpretation result;
  result.counts = outcome.counts;
  auto bitsOf = [&](Value<uint64_t> value) {
    if (value.poison != 0)
      result.obstacle = "poison";
    return value.bits;
  };
  for (uint64_t at = 0; at < sample.memory.size(); ++at)
    result.ending.memory.push_back(
        bitsOf(outcome.memory.front().load(sample.start + at, 1)));
  for (const Snapshot<uint64_t> &returned : outcome.results)
    result.ending.results.push_back(bitsOf(returned.cells.front().value));
  return result;
}

template <typename T>
static std::optional<std::string> firstMismatch(llvm::StringRef what,
                                                const std::vector<T> &ours,
                                                const std::vector<T> &theirs) {
  if (ours.size() != theirs.size())
    return llvm::formatv("the {0} counts differ", what);
  const auto [our, their] = std::ranges::mismatch(ours, theirs);
  if (our == ours.end())
    return std::nullopt;
  return llvm::formatv("{0} {1} is {2:x} in the interpreter, but {3:x} outside",
                       what, our - ours.begin(), uint64_t{*our},
                       uint64_t{*their});
}

std::optional<std::string> test::findDifference(const Ending &ours,
                                                const Ending &theirs) {
  if (auto difference = firstMismatch("byte", ours.memory, theirs.memory))
    return difference;
  return firstMismatch("result", ours.results, theirs.results);
}
