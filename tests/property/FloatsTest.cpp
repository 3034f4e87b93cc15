#include "oracle/program/Floats.h"
#include "tests/property/Properties.h"

#include "llvm/ADT/APFloat.h"

using namespace memproof::oracle;
using namespace memproof::test;
using llvm::APFloat;

/// Random bits would nearly always round, and never be zero or infinite.
static uint32_t anySingle() {
  const uint32_t exponent = *rc::gen::element<uint32_t>(
      0, 1, 2, 52, 64, 103, 126, 127, 128, 151, 191, 253, 254, 255);
  const uint32_t bits = *rc::gen::resize(rc::kNominalSize,
                                         rc::gen::arbitrary<uint32_t>()),
                 zeros = *rc::gen::element<uint32_t>(0, 1, 11, 12, 20, 22, 23);
  return (bits & 0x807FFFFF & (~0U << zeros)) | (exponent << 23);
}

TEST_CASE("a sum or a product of singles rounds where APFloat says so") {
  auto call = [](llvm::StringRef name, uint32_t x, uint32_t y) {
    return mathFunction(name).evaluate(FloatFormat::F32, x, y, 0) != 0;
  };
  checkProperty("rounding", 50'000, [&] {
    const uint32_t x = anySingle(), y = anySingle();
    const APFloat a(APFloat::IEEEsingle(), llvm::APInt(32, x)),
        b(APFloat::IEEEsingle(), llvm::APInt(32, y));
    APFloat sum = a, product = a;
    const bool isSumInexact =
        sum.add(b, APFloat::rmNearestTiesToEven) & APFloat::opInexact;
    const bool isProductInexact =
        product.multiply(b, APFloat::rmNearestTiesToEven) & APFloat::opInexact;
    const bool losesSign = sum.isZero() && (a.isNegZero() || b.isNegZero());
    RC_ASSERT(call(kSumRounds, x, y) == (isSumInexact || losesSign));
    RC_ASSERT(call(kProductRounds, x, y) == isProductInexact);
  });
}

TEST_CASE("folding two constants changes no result that a test relies on") {
  checkProperty("folding", 200'000, [] {
    const bool isSum = *rc::gen::arbitrary<bool>();
    const MathFunction &rounds =
        mathFunction(isSum ? kFoldedSumRounds : kFoldedProductRounds);
    const Operation operation{.op = isSum ? Op::FAdd : Op::FMul,
                              .format = FloatFormat::F32};
    bool isOpen = false;
    auto apply = [&](uint64_t x, uint64_t y) {
      isOpen |= rounds.evaluate(FloatFormat::F32, x, y, 0) != 0;
      return evaluateFloat(operation, x, y, 0);
    };
    const uint32_t a = anySingle(), first = anySingle(), second = anySingle();
    const uint64_t source = apply(apply(a, first), second),
                   folded = evaluateFloat(operation, first, second, 0);
    // A neutral operand is dropped.
    const uint64_t target =
        isSum && folded == 0 && (a & 0x7FFFFFFF) <= 0x7F800000
            ? a
            : apply(a, folded);
    RC_ASSERT(isOpen || source == target);
  });
}
