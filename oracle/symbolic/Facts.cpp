// Intervals and trailing zeros, by abstract interpretation of one operation.
#include "oracle/symbolic/Term.h"

#include <optional>

using namespace memproof::oracle;

namespace {

struct Interval {
  Wide low, high;
};

} // namespace

static std::optional<int64_t> valueOf(const Facts &facts) {
  return facts.low == facts.high ? std::optional(facts.low) : std::nullopt;
}

/// The smallest all-ones value that covers `value`.
static Wide cover(int64_t value) {
  return (Wide{1} << llvm::bit_width(static_cast<uint64_t>(value))) - 1;
}

static Interval product(const Facts &a, const Facts &b) {
  const auto [low, high] =
      std::minmax({Wide{a.low} * b.low, Wide{a.low} * b.high,
                   Wide{a.high} * b.low, Wide{a.high} * b.high});
  return {low, high};
}

/// The values of a word of `width` bits, read as unsigned.
static Interval asUnsigned(const Facts &facts, unsigned width) {
  if (facts.isNonNegative())
    return {facts.low, facts.high};
  return {0, maskOf(width)};
}

/// An interval for the result. If it does not fit the result's width, it is
/// ignored.
static std::optional<Interval> intervalOf(Operation operation, const Facts &a,
                                          const Facts &b, const Facts &c) {
  const unsigned width = operation.operandWidth;
  const Interval x = asUnsigned(a, std::max(width, 1U));
  const Interval y = asUnsigned(b, std::max(width, 1U));
  const bool isShift = valueOf(b) && b.low >= 0 && b.low < int64_t{width};
  switch (operation.op) {
  case Op::Add:
    return Interval{Wide{a.low} + b.low, Wide{a.high} + b.high};
  case Op::Sub:
    return Interval{Wide{a.low} - b.high, Wide{a.high} - b.low};
  case Op::Mul:
    return product(a, b);
  case Op::UDiv:
    if (y.low > 0)
      return Interval{x.low / y.high, x.high / y.low};
    // By zero it gives all ones.
    if (a.isNonNegative())
      return Interval{-1, a.high};
    break;
  case Op::SDiv:
    if (b.low > 0)
      return Interval{std::min(a.low / b.low, a.low / b.high),
                      std::max(a.high / b.low, a.high / b.high)};
    {
      const Wide size = std::max({-Wide{a.low}, Wide{a.high}, Wide{1}});
      return Interval{-size, size};
    }
  case Op::URem:
    return Interval{0, y.low > 0 ? std::min(x.high, y.high - 1) : x.high};
  case Op::SRem:
    if (b.low > 0)
      return Interval{a.low < 0 ? 1 - b.high : 0, a.high > 0 ? b.high - 1 : 0};
    return Interval{std::min<int64_t>(a.low, 0), std::max<int64_t>(a.high, 0)};
  case Op::And:
    return Interval{0, std::min(x.high, y.high)};
  case Op::Or:
  case Op::Xor:
    if (a.isNonNegative() && b.isNonNegative())
      return Interval{0, cover(std::max(a.high, b.high))};
    break;
  case Op::LShr:
    return isShift ? Interval{x.low >> b.low, x.high >> b.low}
                   : Interval{0, x.high};
  case Op::AShr:
    if (isShift)
      return Interval{a.low >> b.low, a.high >> b.low};
    break;
  case Op::SMin:
    return Interval{std::min(a.low, b.low), std::min(a.high, b.high)};
  case Op::SMax:
    return Interval{std::max(a.low, b.low), std::max(a.high, b.high)};
  case Op::UMin:
    return Interval{std::min(x.low, y.low), std::min(x.high, y.high)};
  case Op::ZExt:
    return x;
  case Op::SExt:
    return Interval{a.low, a.high};
  case Op::Extract:
    return Interval{a.low >> operation.detail, a.high >> operation.detail};
  case Op::Ite:
    return Interval{std::min(b.low, c.low), std::max(b.high, c.high)};
  default:
    break;
  }
  return std::nullopt;
}

static unsigned trailingZerosOf(Operation operation, const Facts &a,
                                const Facts &b, const Facts &c) {
  switch (operation.op) {
  case Op::Add:
  case Op::Sub:
  case Op::Or:
  case Op::Xor:
  case Op::SMin:
  case Op::SMax:
  case Op::UMin:
  case Op::UMax:
    return std::min(a.trailingZeros, b.trailingZeros);
  case Op::Mul:
    return a.trailingZeros + b.trailingZeros;
  case Op::And:
    return std::max(a.trailingZeros, b.trailingZeros);
  case Op::ZExt:
  case Op::SExt:
    return a.trailingZeros;
  case Op::Ite:
    return std::min(b.trailingZeros, c.trailingZeros);
  default:
    return 0;
  }
}

Facts memproof::oracle::deriveFacts(Operation operation, const Facts &a,
                                    const Facts &b, const Facts &c) {
  const unsigned width = operation.width;
  Facts facts = noFacts(width);
  if (const std::optional<Interval> interval = intervalOf(operation, a, b, c);
      interval && fitsSigned(interval->low, width) &&
      fitsSigned(interval->high, width)) {
    facts.low = static_cast<int64_t>(interval->low);
    facts.high = static_cast<int64_t>(interval->high);
  }
  facts.trailingZeros = std::min(trailingZerosOf(operation, a, b, c), width);
  return facts;
}
