#include "oracle/import/upstream/SmallFloats.h"

#include "oracle/import/core/Tiles.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/IR/TypeUtilities.h"

using namespace memproof;
using namespace memproof::oracle;
using llvm::APFloat;
namespace arith = mlir::arith;

mlir::FloatType oracle::smallFloatOf(mlir::Type type) {
  auto real = mlir::dyn_cast<mlir::FloatType>(
      mlir::getElementTypeOrSelf(mlir::getElementTypeOrSelf(type)));
  return real && real.getWidth() <= 8 ? real : nullptr;
}

static APFloat valueOf(mlir::FloatType type, uint64_t bits) {
  return {type.getFloatSemantics(), llvm::APInt(type.getWidth(), bits)};
}

Conversion oracle::decoderFor(Builder &b, mlir::FloatType from, ScalarType to) {
  const unsigned width = from.getWidth();
  std::vector<uint64_t> cells(size_t{1} << width);
  for (auto [bits, cell] : llvm::enumerate(cells)) {
    const APFloat value = valueOf(from, bits);
    cell = value.isNaN() ? quietNaN(to.format)
                         : fromDouble(to.format, value.convertToDouble());
  }
  const Regs size{b.index(std::ssize(cells))};
  return [&b, width,
          table = b.constantTile(to, size, std::move(cells))](Reg bits) {
    const Reg isPoison = b.isPoison(bits);
    const Reg index =
        b.choose(isPoison, b.index(0), b.resize(bits, width, kIndexWidth));
    return b.poisonIf(b.lane(table, index), isPoison);
  };
}

/// The bits of the least float of `format` that lies above `number`, or on it
/// if that `counts`.
static uint64_t firstAbove(FloatFormat format, double number, bool counts) {
  APFloat bound(number);
  bool isInexact = false;
  bound.convert(semanticsOf(format), APFloat::rmTowardPositive, &isInexact);
  return bound.bitcastToAPInt().getZExtValue() + (isInexact || counts ? 0 : 1);
}

/// A type with only an exponent. MLIR's folder rounds to it, and its expansion
/// drops the fraction, so only a power of two has one result.
static Conversion exponentEncoder(Builder &b, ScalarType from) {
  return [&b, from](Reg x) {
    constexpr unsigned kFraction = 23;
    const Reg bits = widen(b, x, from, kSingle);
    const Reg exponent =
        b.apply(Operation::cast(Op::Extract, 32, 8, kFraction), bits, {}, {});
    const Reg power = b.binary(Op::Shl, b.resize(exponent, 8, 32),
                               b.constant(32, kFraction), 32);
    const Reg isExtreme = b.below(
        b.binary(Op::Add, exponent, b.constant(8, 1), 8), b.constant(8, 2), 8);
    return b.unspecifiedIf(exponent,
                           b.either(b.differ(bits, power, 32), isExtreme),
                           kAnyValueLicence);
  };
}

Conversion oracle::encoderFor(Builder &b, ScalarType from, mlir::FloatType to) {
  const llvm::fltSemantics &semantics = to.getFloatSemantics();
  if (!APFloat::semanticsHasSignedRepr(semantics))
    return exponentEncoder(b, from);
  const unsigned width = to.getWidth();
  const uint64_t
      sign = uint64_t{1} << (width - 1),
      largest = APFloat::getLargest(semantics).bitcastToAPInt().getZExtValue();
  // Magnitudes rise with their bits, so those of the result count how many of
  // these a magnitude has reached. From the last on, it overflows.
  auto numberAt = [&](uint64_t bits) {
    return valueOf(to, bits).convertToDouble();
  };
  std::vector<uint64_t> steps;
  for (uint64_t bits = 1; bits <= largest; ++bits)
    steps.push_back(firstAbove(
        from.format, (numberAt(bits - 1) + numberAt(bits)) / 2, bits % 2 == 0));
  const double gap = std::ldexp(
      1, std::ilogb(numberAt(largest)) + 1 -
             static_cast<int>(APFloat::semanticsPrecision(semantics)));
  const uint64_t overflow =
      firstAbove(from.format, numberAt(largest) + (gap / 2), largest % 2 == 1);
  const bool hasInfinity = APFloat::semanticsHasInf(semantics),
             hasTwoZeros = valueOf(to, sign).isZero();
  const uint64_t nan =
      APFloat::semanticsHasNaN(semantics)
          ? APFloat::getNaN(semantics).bitcastToAPInt().getZExtValue()
          : largest;
  if (hasInfinity)
    steps.push_back(overflow);
  return [=, &b](Reg x) {
    const Reg size = b.magnitude(x, from.format), zero = b.constant(width, 0);
    auto isBelow = [&](uint64_t bits) {
      return b.below(size, b.constant(from.width, bits), from.width);
    };
    Reg bits = zero;
    for (auto [passed, step] : llvm::enumerate(steps))
      bits = b.choose(isBelow(step), bits, b.constant(width, passed + 1));
    Reg isNegative = b.less(x, b.constant(from.width, 0), from.width);
    if (!hasTwoZeros)
      isNegative = b.butNot(isNegative, b.equal(bits, zero, width));
    bits = b.binary(Op::Or, bits,
                    b.choose(isNegative, b.constant(width, sign), zero), width);
    const Reg isNaN = b.isNaN(x, from.format);
    return b.unspecifiedIf(b.choose(isNaN, b.constant(width, nan), bits),
                           hasInfinity ? isNaN : b.negate(isBelow(overflow)),
                           kAnyValueLicence);
  };
}

/// `x` as the float `to`, by way of the type `through`.
static Conversion viaSmall(Builder &b, mlir::Type from, mlir::FloatType through,
                           ScalarType to) {
  Conversion decode = decoderFor(b, through, to);
  if (smallFloatOf(from))
    return decode;
  return [decode, encode = encoderFor(b, elementOf(from), through)](Reg x) {
    return decode(encode(x));
  };
}

/// `arith.scaling_extf` multiplies by the power of two in its scale, and
/// `arith.scaling_truncf` divides by it. Both do so in their wider type.
static void importScaling(Importer &importer, mlir::Operation *op) {
  Builder &b = importer.b;
  const bool extends = mlir::isa<arith::ScalingExtFOp>(op);
  const mlir::Type in = op->getOperand(0).getType(),
                   scale = op->getOperand(1).getType(),
                   out = op->getResult(0).getType();
  const mlir::FloatType narrow = smallFloatOf(extends ? in : out),
                        exponent =
                            mlir::Float8E8M0FNUType::get(op->getContext());
  const ScalarType wide = elementOf(extends ? out : in);
  if (!narrow || !wide.isFloat() || op->hasAttr("roundingmode") ||
      (smallFloatOf(scale) && smallFloatOf(scale) != exponent))
    return importer.unsupported(op,
                                "a scaling with these types or this rounding");
  const Conversion factorOf = viaSmall(b, scale, exponent, wide),
                   convert = extends ? decoderFor(b, narrow, wide)
                                     : encoderFor(b, wide, narrow);
  importElementwise(importer, op, [&](llvm::ArrayRef<Reg> operands) {
    const Reg factor = factorOf(operands[1]);
    const Reg value = extends
                          ? combine(b, arith::AtomicRMWKind::mulf,
                                    convert(operands[0]), factor, wide)
                          : convert(b.apply({Op::FDiv, wide.width, wide.width,
                                             0, wide.format, wide.format},
                                            operands[0], factor, {}));
    return Regs{takeLicence(importer, op, value)};
  });
}

/// Whether `op` knows of such floats, or only moves them.
static bool takesSmallFloats(Importer &importer, mlir::Operation *op) {
  const llvm::StringRef name = op->getName().getStringRef(),
                        dialect = op->getName().getDialectNamespace();
  if (importer.kernel.isTileProgram)
    return llvm::is_contained({"tt", "ttg", "ttng", "amdg", "scf", "cf", "ub"},
                              dialect) ||
           llvm::is_contained(
               {"arith.constant", "arith.select", "arith.bitcast"}, name);
  // These compute by themselves, and not with the ops of `arith`.
  return llvm::is_contained({"affine", "arith", "bufferization", "cf", "func",
                             "linalg", "math", "memref", "scf", "tensor", "ub",
                             "vector"},
                            dialect) &&
         !llvm::is_contained(
             {"affine.parallel", "linalg.softmax", "memref.atomic_rmw",
              "vector.contract", "vector.fma", "vector.multi_reduction",
              "vector.outerproduct", "vector.reduction", "vector.scan"},
             name);
}

void oracle::addSmallFloats(Registry &registry) {
  registry.elementRules.emplace_back(
      [](mlir::Type type) -> std::optional<ScalarType> {
        if (mlir::FloatType small = smallFloatOf(type); small == type)
          return ScalarType{static_cast<uint8_t>(small.getWidth())};
        return std::nullopt;
      });
  registry.guards.emplace_back([](Importer &importer, mlir::Operation *op) {
    auto screen = [&](mlir::TypeRange types) {
      for (const mlir::Type type : types)
        if (smallFloatOf(type) && !takesSmallFloats(importer, op))
          importer.unsupported(
              op, llvm::formatv("'{0}' on {1}", op->getName(), type));
    };
    screen(op->getOperandTypes());
    screen(op->getResultTypes());
  });
  registry.add<arith::ScalingExtFOp>(importScaling);
  registry.add<arith::ScalingTruncFOp>(importScaling);
}
