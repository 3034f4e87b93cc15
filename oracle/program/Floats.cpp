#include "oracle/program/Floats.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StableHashing.h"

#include <array>
#include <bit>
#include <cmath>

using namespace memproof::oracle;
using llvm::APFloat;

static constexpr auto kNearest = APFloat::rmNearestTiesToEven;

const llvm::fltSemantics &memproof::oracle::semanticsOf(FloatFormat format) {
  switch (format) {
  case FloatFormat::F16:
    return APFloat::IEEEhalf();
  case FloatFormat::BF16:
    return APFloat::BFloat();
  case FloatFormat::F32:
    return APFloat::IEEEsingle();
  default:
    return APFloat::IEEEdouble();
  }
}

unsigned memproof::oracle::fractionWidth(FloatFormat format) {
  return APFloat::semanticsPrecision(semanticsOf(format)) - 1;
}

static APFloat decode(FloatFormat format, uint64_t bits) {
  return {semanticsOf(format), llvm::APInt(widthOf(format), bits)};
}

static uint64_t encode(FloatFormat format, APFloat value) {
  if (value.isNaN())
    return computedNaN(format);
  bool losesInfo = false;
  value.convert(semanticsOf(format), kNearest, &losesInfo);
  return value.bitcastToAPInt().getZExtValue();
}

double memproof::oracle::toDouble(FloatFormat format, uint64_t bits) {
  return decode(format, bits).convertToDouble();
}

uint64_t memproof::oracle::fromDouble(FloatFormat format, double value) {
  return encode(format, APFloat(value));
}

/// Narrow formats compute in `float`, as their lowerings do.
template <typename Function, typename... Bits>
static uint64_t inFormat(FloatFormat format, Function function, Bits... bits) {
  if (format == FloatFormat::F64)
    return fromDouble(format, function(toDouble(format, bits)...));
  return fromDouble(format,
                    function(static_cast<float>(toDouble(format, bits))...));
}

template <typename Function>
static constexpr MathFunction unary(llvm::StringLiteral name, Function) {
  return {name, 1, [](FloatFormat format, uint64_t x, uint64_t, uint64_t) {
            return inFormat(format, Function(), x);
          }};
}

template <typename Function>
static constexpr MathFunction binary(llvm::StringLiteral name, Function) {
  return {name, 2, [](FloatFormat format, uint64_t x, uint64_t y, uint64_t) {
            return inFormat(format, Function(), x, y);
          }};
}

static uint64_t clamp(FloatFormat format, uint64_t x, uint64_t low,
                      uint64_t high) {
  return encode(format,
                maximum(minimum(decode(format, x), decode(format, high)),
                        decode(format, low)));
}

/// By repeated squaring, as compiler-rt does.
static uint64_t integerPower(FloatFormat format, uint64_t x, uint64_t exponent,
                             uint64_t) {
  const auto power = static_cast<int64_t>(exponent);
  auto raise = [power](auto base) {
    decltype(base) result = 1;
    for (uint64_t rest = llvm::AbsoluteValue(power); rest != 0;
         rest /= 2, base *= base)
      result *= rest % 2 != 0 ? base : 1;
    return power < 0 ? 1 / result : result;
  };
  return inFormat(format, raise, x);
}

template <APFloat (*Function)(const APFloat &, const APFloat &)>
static uint64_t extremum(FloatFormat format, uint64_t x, uint64_t y, uint64_t) {
  return encode(format, Function(decode(format, x), decode(format, y)));
}

template <bool IsSum>
static bool isInexact(FloatFormat format, uint64_t x, uint64_t y) {
  // A dot asks this for each of its products, and APFloat is slow.
  if (format == FloatFormat::F32) {
    const auto a = std::bit_cast<float>(static_cast<uint32_t>(x)),
               b = std::bit_cast<float>(static_cast<uint32_t>(y));
    if (!std::isfinite(a) || !std::isfinite(b))
      return false;
    // Taking the larger term from a sum is exact, and so is a wide product.
    const float result = IsSum ? a + b : a * b;
    return IsSum ? result - a != b || result - b != a : result != double{a} * b;
  }
  APFloat result = decode(format, x);
  const APFloat::opStatus status =
      IsSum ? result.add(decode(format, y), kNearest)
            : result.multiply(decode(format, y), kNearest);
  return (status & APFloat::opInexact) != 0;
}

/// Adding a neutral zero changes the sign of another, so that counts too.
static uint64_t sumRounds(FloatFormat format, uint64_t x, uint64_t y,
                          uint64_t) {
  return (x | y) == signBit(format) || isInexact<true>(format, x, y);
}

static uint64_t productRounds(FloatFormat format, uint64_t x, uint64_t y,
                              uint64_t) {
  return isInexact<false>(format, x, y);
}

// No run shows the rounding of a fold: at a = 4, (a - 3) - 0.9 and a - 3.9 are
// both exact, and differ. Nor does one show that (a + 1) - 1 has become a + 0,
// and then a. So these also distrust the values with which that happens.

static uint64_t foldedSumRounds(FloatFormat format, uint64_t x, uint64_t y,
                                uint64_t) {
  const uint64_t magnitude = signBit(format) - 1;
  if ((x & magnitude) == infinity(format) ||
      (y & magnitude) == infinity(format) || sumRounds(format, x, y, 0) != 0)
    return 1;
  if ((x & magnitude) == 0 || (y & magnitude) == 0)
    return 0;
  const uint64_t sum =
      evaluateFloat({.op = Op::FAdd, .format = format}, x, y, 0) & magnitude;
  const uint64_t lastPlaces = maskOf(fractionWidth(format) / 3);
  return sum == 0 ||
         (sum < infinity(format) && ((x | y | sum) & lastPlaces) != 0);
}

static uint64_t foldedProductRounds(FloatFormat format, uint64_t x, uint64_t y,
                                    uint64_t) {
  // Its square would overflow, or be subnormal.
  auto isExtreme = [&](uint64_t bits) {
    const uint64_t size = bits & (signBit(format) - 1), top = infinity(format);
    return size != 0 && size <= top && (size < top / 4 || size > top / 4 * 3);
  };
  return isExtreme(x) || isExtreme(y) ||
         isExtreme(
             evaluateFloat({.op = Op::FMul, .format = format}, x, y, 0)) ||
         productRounds(format, x, y, 0) != 0;
}

static uint64_t scramble(FloatFormat, uint64_t x, uint64_t y, uint64_t) {
  const std::array words{x, y};
  return llvm::stable_hash_combine(words);
}

llvm::ArrayRef<MathFunction> memproof::oracle::mathFunctions() {
  static constexpr std::array kFunctions{
      MathFunction{kMaximum, 2, extremum<llvm::maximum>},
      MathFunction{kMinimum, 2, extremum<llvm::minimum>},
      MathFunction{kMaxNum, 2, extremum<llvm::maximumnum>},
      MathFunction{kMinNum, 2, extremum<llvm::minimumnum>},
      MathFunction{kSumRounds, 2, sumRounds},
      MathFunction{kProductRounds, 2, productRounds},
      MathFunction{kFoldedSumRounds, 2, foldedSumRounds},
      MathFunction{kFoldedProductRounds, 2, foldedProductRounds},
      MathFunction{kScramble, 2, scramble},
      binary("arith.remf", [](auto x, auto y) { return std::fmod(x, y); }),
      unary("math.acos", [](auto x) { return std::acos(x); }),
      unary("math.acosh", [](auto x) { return std::acosh(x); }),
      unary("math.asin", [](auto x) { return std::asin(x); }),
      unary("math.asinh", [](auto x) { return std::asinh(x); }),
      unary("math.atan", [](auto x) { return std::atan(x); }),
      binary("math.atan2", [](auto x, auto y) { return std::atan2(x, y); }),
      unary("math.atanh", [](auto x) { return std::atanh(x); }),
      unary("math.cbrt", [](auto x) { return std::cbrt(x); }),
      unary("math.ceil", [](auto x) { return std::ceil(x); }),
      MathFunction{"math.clampf", 3, clamp},
      unary("math.cos", [](auto x) { return std::cos(x); }),
      unary("math.cosh", [](auto x) { return std::cosh(x); }),
      unary("math.erf", [](auto x) { return std::erf(x); }),
      unary("math.erfc", [](auto x) { return std::erfc(x); }),
      unary("math.exp", [](auto x) { return std::exp(x); }),
      unary("math.exp2", [](auto x) { return std::exp2(x); }),
      unary("math.expm1", [](auto x) { return std::expm1(x); }),
      unary("math.floor", [](auto x) { return std::floor(x); }),
      MathFunction{"math.fpowi", 2, integerPower},
      unary("math.log", [](auto x) { return std::log(x); }),
      unary("math.log10", [](auto x) { return std::log10(x); }),
      unary("math.log1p", [](auto x) { return std::log1p(x); }),
      unary("math.log2", [](auto x) { return std::log2(x); }),
      binary("math.powf", [](auto x, auto y) { return std::pow(x, y); }),
      unary("math.round", [](auto x) { return std::round(x); }),
      unary("math.roundeven", [](auto x) { return std::nearbyint(x); }),
      unary("math.rsqrt", [](auto x) { return 1 / std::sqrt(x); }),
      unary("math.sin", [](auto x) { return std::sin(x); }),
      unary("math.sinh", [](auto x) { return std::sinh(x); }),
      unary("math.sqrt", [](auto x) { return std::sqrt(x); }),
      unary("math.tan", [](auto x) { return std::tan(x); }),
      unary("math.tanh", [](auto x) { return std::tanh(x); }),
      unary("math.trunc", [](auto x) { return std::trunc(x); }),
  };
  return kFunctions;
}

bool MathFunction::isExact() const {
  return !name.starts_with("math.") ||
         llvm::is_contained({"math.ceil", "math.clampf", "math.floor",
                             "math.round", "math.roundeven", "math.trunc"},
                            name);
}

std::optional<uint8_t>
memproof::oracle::findMathFunction(llvm::StringRef name) {
  for (auto [index, function] : llvm::enumerate(mathFunctions()))
    if (function.name == name)
      return index;
  return std::nullopt;
}

const MathFunction &memproof::oracle::mathFunction(llvm::StringRef name) {
  return mathFunctions()[findMathFunction(name).value_or(0)];
}

uint64_t memproof::oracle::neighbour(FloatFormat format, uint64_t bits,
                                     int steps) {
  APFloat value = decode(format, bits);
  for (int left = std::abs(steps); left > 0 && value.isFinite(); --left) {
    APFloat next = value;
    next.next(/*nextDown=*/steps < 0);
    value = next.isFinite() ? next : value;
  }
  return value.bitcastToAPInt().getZExtValue();
}

static uint64_t toInteger(Operation operation, uint64_t a) {
  llvm::APSInt result(operation.width, operation.op == Op::FToUI);
  bool isExact = false;
  const auto status =
      decode(operation.operandFormat, a)
          .convertToInteger(result, APFloat::rmTowardZero, &isExact);
  return status == APFloat::opInvalidOp ? 0 : result.getZExtValue();
}

template <typename Float, typename Bits>
static uint64_t evaluateNative(Operation operation, uint64_t a, uint64_t b) {
  const auto x = std::bit_cast<Float>(static_cast<Bits>(a));
  const auto y = std::bit_cast<Float>(static_cast<Bits>(b));
  const Float result = operation.op == Op::FAdd ? x + y : x * y;
  return std::isnan(result) ? computedNaN(operation.format)
                            : std::bit_cast<Bits>(result);
}

LLVM_ATTRIBUTE_NOINLINE static uint64_t
evaluateInSoftware(Operation operation, uint64_t a, uint64_t b, uint64_t c) {
  const FloatFormat format = operation.format;
  switch (operation.op) {
  case Op::FAdd:
    return encode(format, decode(format, a) + decode(format, b));
  case Op::FMul:
    return encode(format, decode(format, a) * decode(format, b));
  case Op::FDiv:
    return encode(format, decode(format, a) / decode(format, b));
  case Op::FMulAdd: {
    APFloat result = decode(format, a);
    result.fusedMultiplyAdd(decode(format, b), decode(format, c), kNearest);
    return encode(format, result);
  }
  case Op::FConvert:
    return encode(format, decode(operation.operandFormat, a));
  case Op::SIToF:
  case Op::UIToF: {
    APFloat result(semanticsOf(format));
    result.convertFromAPInt(llvm::APInt(operation.operandWidth, a),
                            operation.op == Op::SIToF, kNearest);
    return encode(format, result);
  }
  case Op::FToSI:
  case Op::FToUI:
    return toInteger(operation, a);
  case Op::Math:
    return mathFunctions()[operation.detail].evaluate(format, a, b, c);
  default:
    llvm_unreachable("not an operation on values");
  }
}

uint64_t memproof::oracle::evaluateFloat(Operation operation, uint64_t a,
                                         uint64_t b, uint64_t c) {
  const FloatFormat format = operation.format;
  // Sums and products are where kernels spend their time.
  if (operation.op == Op::FAdd || operation.op == Op::FMul) {
    if (format == FloatFormat::F32)
      return evaluateNative<float, uint32_t>(operation, a, b);
    if (format == FloatFormat::F64)
      return evaluateNative<double, uint64_t>(operation, a, b);
  }
  return evaluateInSoftware(operation, a, b, c);
}
