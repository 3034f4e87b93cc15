#include "oracle/check/Samples.h"

#include "oracle/machine/Layout.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <map>

using namespace memproof;
using namespace memproof::oracle;

static uint64_t edgeValue(ScalarType type, uint64_t pick) {
  if (type.isFloat()) {
    const FloatFormat format = type.format;
    const std::array<uint64_t, 5> edges{0, 1, fromDouble(format, 1),
                                        infinity(format), infinity(format) - 1};

    return (pick % 16 == 0 ? quietNaN(format)
                           : edges[pick / 16 % edges.size()]) |
           (pick >> 63 != 0 ? signBit(format) : 0);
  }
  const std::array<int64_t, 6> edges{
      0, 1, -1, 2, llvm::minIntN(type.width), llvm::maxIntN(type.width)};
  return edges[pick % edges.size()];
}

uint64_t oracle::makeValue(ScalarType type, Data data, uint64_t ordinal,
                           std::mt19937_64 &random) {
  auto number = [&](int64_t value) {
    return type.isFloat() ? fromDouble(type.format, static_cast<double>(value))
                          : value;
  };
  uint64_t bits = 0;
  switch (data.style) {
  case DataStyle::Uniform:
  case DataStyle::Step:
    bits = data.value;
    break;
  case DataStyle::Around:
    bits = data.value + (random() % 4 == 0 ? (random() % 3) - 1 : 0);
    break;
  case DataStyle::Terminated:
    bits = number(1 + static_cast<int64_t>(ordinal % 64) * 2);
    break;
  case DataStyle::Counting:
    bits = number(static_cast<int64_t>(ordinal) + 1);
    break;
  case DataStyle::Tiny:
    bits = number(static_cast<int64_t>(random() % 2));
    break;
  case DataStyle::Zero:
  case DataStyle::SignedZeros:
    break;
  case DataStyle::Random:
    bits = random();
    // Floats of like size, whose sums round.
    if (type.isFloat())
      bits =
          (bits & (signBit(type.format) | maskOf(fractionWidth(type.format)))) |
          fromDouble(type.format, 1);
    break;
  case DataStyle::Edges:
    bits = edgeValue(type, random());
    break;
  case DataStyle::Largest:
    bits = type.isFloat() ? infinity(type.format) - 1
                          : llvm::maxIntN(type.width) | (type.width == 1);
    break;
  case DataStyle::Least:
    bits = type.isFloat() ? (infinity(type.format) - 1) | signBit(type.format)
                          : llvm::minIntN(type.width);
    break;
  }
  return bits & maskOf(type.width);
}

/// It takes longer to make than most tests take to run, so the last are kept.
static std::shared_ptr<const Bytes::Pattern>
patternOf(ScalarType element, Data data, uint64_t sign, uint64_t ordinal) {
  constexpr size_t kMostKept = 256;
  using Key = std::tuple<unsigned, FloatFormat, DataStyle, uint64_t, uint64_t,
                         uint64_t>;
  static thread_local std::map<Key, std::shared_ptr<const Bytes::Pattern>> kept;
  if (kept.size() == kMostKept)
    kept.clear();
  auto &known = kept[{element.width, element.format, data.style, data.value,
                      sign, ordinal}];
  if (known)
    return known;
  std::mt19937_64 random(ordinal);
  auto pattern = std::make_shared<Bytes::Pattern>();
  for (uint64_t &word : *pattern)
    for (unsigned shift = 0; shift < 64; shift += 8 * element.bytes())
      word |= (makeValue(element, data, ordinal++, random) | sign) << shift;
  return known = std::move(pattern);
}

void oracle::fillMemRef(Input &input, const Signature &signature,
                        unsigned index, Data data, uint64_t &ordinal,
                        std::mt19937_64 &random) {
  const ValueType &type = signature.parameters[index].type;
  const uint64_t ownCells = type.isUnbounded ? 1 << 6 : 1 << 14;
  const ScalarType element = type.element;
  const uint64_t sign = data.style == DataStyle::SignedZeros &&
                                index % 2 == 0 && element.isFloat()
                            ? signBit(element.format)
                            : 0;
  Bytes &memory = input.spaces[0].contents;
  const Argument<uint64_t> &argument = input.arguments[index];
  const unsigned bytes = element.bytes();
  auto next = [&] {
    return makeValue(element, data, ordinal++, random) | sign;
  };
  uint64_t cells = 1;
  for (const uint64_t size : argument.sizes)
    cells = llvm::SaturatingMultiply(cells, size);
  if (cells == 0)
    return;
  // The first cells count from `ordinal`, as in a small memref.
  llvm::SmallVector<uint64_t, 64> own(std::min(cells, ownCells));
  std::ranges::generate(own, next);
  if (cells > ownCells) {
    const Span<uint64_t> span = spanOf(Concrete::get(), argument, type);
    memory.fill(argument.address + span.begin, argument.address + span.end,
                patternOf(element, data, sign, ordinal));
    ordinal += sizeof(Bytes::Pattern) / bytes;
  }
  const uint64_t *value = own.begin();
  forEachCell(argument, type, own.size(), [&](auto, uint64_t address) {
    memory.store(address, bytes, {*value++, 0});
  });
  if (data.style == DataStyle::Terminated)
    memory.store(
        addressOf(argument, type,
                  llvm::map_to_vector(argument.sizes,
                                      [](uint64_t size) { return size - 1; })),
        bytes, {});
  if (data.style == DataStyle::Step && cells > 1)
    memory.store(addressOf(argument, type, {}), bytes, {});
}

void oracle::fillMemory(Input &input, const Problem &problem, Data data,
                        std::mt19937_64 &random) {
  constexpr uint64_t kCalls = 8, kReplies = 64;
  input.spaces[0].contents = Bytes();
  uint64_t ordinal = 0;
  for (const unsigned index : problem.contract.memRefs())
    fillMemRef(input, problem.contract, index, data, ordinal, random);
  input.replies = Bytes();
  if (problem.target.calls.empty())
    return;
  for (uint64_t call = 0; call < kCalls; ++call)
    for (uint64_t part = 0; part <= problem.contract.parameters.size(); ++part)
      for (uint64_t slot = 0; slot < kReplies; ++slot)
        input.replies.store(replyAddress(Concrete::get(), call,
                                         (part * kRepliesPerParameter) + slot),
                            8, {makeValue({64}, data, ordinal++, random), 0});
}

void oracle::scatter(Argument<uint64_t> &argument, const Parameter &parameter,
                     std::mt19937_64 &random) {
  const ValueType &type = parameter.type;
  if (type.isDense)
    return;
  const uint64_t scale = 1 + (random() % 2);
  for (auto [fixed, size, stride] :
       llvm::zip(type.strides, argument.sizes, argument.strides)) {
    if (fixed)
      continue;
    stride *= scale;
    if (parameter.selfOverlap && random() % 2 == 0)
      stride = random() % 2;
    if (!type.offset && size > 0 && random() % 4 == 0) {
      argument.offset += (size - 1) * stride;
      stride = -stride;
    }
  }
  if (!type.offset)
    argument.offset += random() % 4;
}

void oracle::overlap(Input &input, const Signature &signature, unsigned i,
                     unsigned j, size_t variant, std::mt19937_64 &random) {
  Argument<uint64_t> &a = input.arguments[i], &b = input.arguments[j];
  const Parameter &first = signature.parameters[i],
                  &second = signature.parameters[j];
  const int64_t unit = second.alignment;
  uint64_t address =
      b.address + addressOf(a, first.type, {}) - addressOf(b, second.type, {});
  if (variant == 1 || variant == 2) {
    address += variant == 1 ? unit : -unit;
  } else if (variant > 2) {
    auto spanOfCells = [](const Argument<uint64_t> &argument, ValueType type) {
      type.isUnbounded = false;
      return spanOf(Concrete::get(), argument, type);
    };
    const auto x = spanOfCells(a, first.type), y = spanOfCells(b, second.type);
    const uint64_t lowest = x.begin - y.end, highest = x.end - y.begin;
    address = a.address + lowest + (random() % (highest - lowest + 1));
  }
  b.address = address & -unit;
}
