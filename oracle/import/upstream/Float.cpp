// The float ops of `arith` and `math`. Whatever can be said with integer ops on
// the bits is, so that the solver meets real floats as rarely as possible.
#include "oracle/import/core/Tiles.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/SmallFloats.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace memproof;
using namespace memproof::oracle;
namespace arith = mlir::arith;
namespace math = mlir::math;
using Operands = llvm::ArrayRef<Reg>;

namespace {

/// Emits operations on one format.
class Floats {
public:
  Floats(Builder &b, ScalarType type)
      : b(b), format(type.format), width(type.width) {}

  Reg apply(Op op, Reg x, Reg y = {}, Reg z = {}, uint8_t detail = 0) {
    if (b.reassociates && op == Op::FMulAdd)
      return apply(Op::FAdd, apply(Op::FMul, x, y), z);
    const Reg value =
        b.apply({op, width, width, detail, format, format}, x, y, z);
    if (!b.reassociates || (op != Op::FAdd && op != Op::FMul))
      return value;
    // What is not rounded is the same in every grouping.
    const Reg rounds =
        call(op == Op::FAdd ? kFoldedSumRounds : kFoldedProductRounds, {x, y});
    return b.unspecifiedIf(value, b.differ(rounds, bits(0), width));
  }
  Reg call(llvm::StringRef name, Regs operands) {
    const uint8_t function = findMathFunction(name).value_or(0);
    operands.resize(3);
    const Reg value =
        apply(Op::Math, operands[0], operands[1], operands[2], function);
    return mathFunctions()[function].isExact()
               ? value
               : b.approximate(value,
                               {Op::Math, width, width, function, format});
  }

  Reg bits(uint64_t value) { return b.constant(width, value); }
  Reg bitwise(Op op, Reg x, Reg y) { return b.binary(op, x, y, width); }
  Reg negate(Reg x) { return bitwise(Op::Xor, x, bits(signBit(format))); }
  Reg magnitude(Reg x) { return b.magnitude(x, format); }
  Reg isNaN(Reg x) { return b.isNaN(x, format); }
  Reg isFinite(Reg x) {
    return b.below(magnitude(x), bits(infinity(format)), width);
  }
  Reg isUnordered(Reg x, Reg y) { return b.either(isNaN(x), isNaN(y)); }

  /// The bits of a computed NaN, sign included, are anybody's guess.
  Reg exposeBits(Reg x) {
    return b.unspecifiedIf(x, b.isComputedNaN(x, format), kNaNBitsLicence);
  }

  /// Unless one is a NaN.
  Reg less(Reg x, Reg y) { return b.less(rank(x), rank(y), width); }
  Reg equal(Reg x, Reg y) { return b.equal(rank(x), rank(y), width); }

  Reg copySign(Reg x, Reg y) {
    return bitwise(Op::Or, magnitude(x),
                   bitwise(Op::And, exposeBits(y), bits(signBit(format))));
  }

  Reg compare(arith::CmpFPredicate predicate, Reg x, Reg y) {
    const llvm::StringRef name = stringifyEnum(predicate);
    if (name == "true" || name == "false")
      return b.inherit(b.inherit(b.truth(name == "true"), x), y);
    const Reg unordered = isUnordered(x, y);
    if (name == "uno" || name == "ord")
      return name == "uno" ? unordered : b.negate(unordered);
    const llvm::StringRef relation = name.drop_front();
    Reg holds{};
    if (relation == "eq" || relation == "ne")
      holds = equal(x, y);
    else
      holds = relation == "lt" || relation == "ge" ? less(x, y) : less(y, x);
    if (relation[1] == 'e')
      holds = b.negate(holds);
    return name[0] == 'u' ? b.either(unordered, holds)
                          : b.butNot(holds, unordered);
  }

  /// With `skipsNaN`, as maxnumf and minnumf; otherwise as maximumf and
  /// minimumf.
  Reg extremum(bool isMax, bool skipsNaN, Reg x, Reg y) {
    Reg value{};
    if (b.reassociates) {
      const std::array names{kMinimum, kMaximum, kMinNum, kMaxNum};
      value = call(names[(2 * skipsNaN) + isMax], {x, y});
    } else {
      // Every step commutes, so that swapped operands give the same term.
      const Op pick = isMax ? Op::SMax : Op::SMin;
      auto key = [&](Reg operand) {
        return skipsNaN ? b.choose(isNaN(operand),
                                   bits(identityOf(pick, width).value_or(0)),
                                   flipBelowZero(operand))
                        : flipBelowZero(operand);
      };
      const Reg first = key(x), second = key(y);
      value = b.choose(
          b.binary(skipsNaN ? Op::And : Op::Or, isNaN(x), isNaN(y), 1),
          b.computedNaN(format), flipBelowZero(bitwise(pick, first, second)));
    }
    if (!skipsNaN)
      return value;
    // Equal floats differ at most in the sign of zero.
    return b.unspecifiedIf(value, b.both(equal(x, y), b.differ(x, y, width)),
                           b.reassociates ? 0 : kAnyZeroLicence);
  }

  /// Whether `x`, rounded toward zero, is an integer of `to` bits.
  Reg fits(Reg x, unsigned to, bool isSigned) {
    auto bound = [&](const llvm::APInt &value, llvm::RoundingMode outward) {
      llvm::APFloat real(semanticsOf(format));
      real.convertFromAPInt(value, /*IsSigned=*/true, outward);
      return bits(real.bitcastToAPInt().getZExtValue());
    };
    const llvm::APInt end = llvm::APInt::getOneBitSet(to + 2, to - isSigned);
    const llvm::APInt least = isSigned ? -end : llvm::APInt(to + 2, 0);
    return b.butNot(
        b.both(less(bound(least - 1, llvm::RoundingMode::TowardNegative), x),
               less(x, bound(end, llvm::RoundingMode::TowardPositive))),
        isNaN(x));
  }

  Builder &b;
  FloatFormat format;
  uint8_t width;

private:
  /// Between a float and a signed integer that orders as it does, with -0 below
  /// 0. It is its own inverse.
  Reg flipBelowZero(Reg x) {
    return b.choose(b.less(x, bits(0), width),
                    bitwise(Op::Xor, x, bits(signBit(format) - 1)), x);
  }

  /// A signed integer that orders as `x` does.
  Reg rank(Reg x) {
    const Reg size = magnitude(x);
    return b.choose(b.less(x, bits(0), width), bitwise(Op::Sub, bits(0), size),
                    size);
  }
};

} // namespace

std::optional<Op> oracle::integerOpOf(arith::AtomicRMWKind kind) {
  using Kind = arith::AtomicRMWKind;
  static const llvm::SmallDenseMap<Kind, Op, 16> kOps{
      {Kind::addi, Op::Add},  {Kind::muli, Op::Mul},  {Kind::andi, Op::And},
      {Kind::ori, Op::Or},    {Kind::xori, Op::Xor},  {Kind::maxs, Op::SMax},
      {Kind::mins, Op::SMin}, {Kind::maxu, Op::UMax}, {Kind::minu, Op::UMin}};
  const auto found = kOps.find(kind);
  return found == kOps.end() ? std::nullopt : std::optional(found->second);
}

Reg oracle::combine(Builder &b, arith::AtomicRMWKind kind, Reg x, Reg y,
                    ScalarType type) {
  using Kind = arith::AtomicRMWKind;
  if (const std::optional<Op> op = integerOpOf(kind))
    return b.binary(*op, x, y, type.width);
  Floats f(b, type);
  if (kind == Kind::addf || kind == Kind::mulf)
    return f.apply(kind == Kind::addf ? Op::FAdd : Op::FMul, x, y);
  return f.extremum(kind == Kind::maximumf || kind == Kind::maxnumf,
                    kind == Kind::maxnumf || kind == Kind::minnumf, x, y);
}

Reg oracle::neutralOf(Builder &b, arith::AtomicRMWKind kind, ScalarType type) {
  using Kind = arith::AtomicRMWKind;
  if (const std::optional<Op> op = integerOpOf(kind))
    return b.constant(type.width, identityOf(*op, type.width).value_or(0));
  if (kind == Kind::maxnumf || kind == Kind::minnumf)
    return b.computedNaN(type.format);
  if (kind == Kind::maximumf || kind == Kind::minimumf)
    return b.constant(type.width,
                      infinity(type.format) |
                          (kind == Kind::maximumf ? signBit(type.format) : 0));
  return b.constant(type.width, fromDouble(type.format, kind == Kind::mulf));
}

bool oracle::isOrderFree(const Builder &b, arith::AtomicRMWKind kind) {
  using Kind = arith::AtomicRMWKind;
  return integerOpOf(kind) || kind == Kind::maximumf ||
         kind == Kind::minimumf || (b.reassociates && kind != Kind::assign);
}

Reg oracle::widen(Builder &b, Reg x, ScalarType from, ScalarType to,
                  Op extension) {
  return from.isFloat() && from != to
             ? b.apply({Op::FConvert, to.width, from.width, 0, to.format,
                        from.format},
                       x, {}, {})
             : b.resize(x, from.width, to.width, extension);
}

Reg oracle::fusedMultiplyAdd(Builder &b, Reg x, Reg y, Reg z, ScalarType type) {
  return Floats(b, type).apply(Op::FMulAdd, x, y, z);
}

Reg oracle::combineInAnyOrder(Builder &b, Op op, Reg x, Reg y, ScalarType type,
                              uint32_t licence) {
  Floats f(b, type);
  const Reg value = f.apply(op, x, y);
  if (b.reassociates)
    return value;
  const Reg rounds =
      f.call(op == Op::FAdd ? kSumRounds : kProductRounds, {x, y});
  Reg isOpen = b.differ(rounds, f.bits(0), type.width);
  // A sum may as well start from +0.
  if (op == Op::FAdd)
    isOpen =
        b.either(isOpen, b.equal(x, f.bits(signBit(type.format)), type.width));
  return b.unspecifiedIf(value, isOpen, licence);
}

Reg oracle::callMath(Builder &b, llvm::StringRef name, ScalarType type,
                     const Regs &operands) {
  return Floats(b, type).call(name, operands);
}

Reg oracle::scramble(Builder &b, Reg state, Reg word) {
  return b.apply({Op::Math, kIndexWidth, kIndexWidth,
                  findMathFunction(kScramble).value_or(0)},
                 state, word, {});
}

Reg oracle::exponentialOfDifference(Builder &b, Reg x, Reg y, ScalarType type) {
  Floats f(b, type);
  return f.call("math.exp", {f.apply(Op::FAdd, x, f.negate(y))});
}

std::optional<Reg> oracle::callLibm(Builder &b, llvm::StringRef name,
                                    ScalarType type, const Regs &operands) {
  if (type.format != FloatFormat::F64 &&
      (type.format != FloatFormat::F32 || !name.consume_back("f")))
    return std::nullopt;
  Floats f(b, type);
  const size_t count = operands.size();
  if (name == "fabs" && count == 1)
    return f.magnitude(operands[0]);
  if (name == "copysign" && count == 2)
    return f.copySign(operands[0], operands[1]);
  if ((name == "fmax" || name == "fmin") && count == 2)
    return f.extremum(name == "fmax", /*skipsNaN=*/true, operands[0],
                      operands[1]);
  if (name == "fma" && count == 3)
    return f.apply(Op::FMulAdd, operands[0], operands[1], operands[2]);
  // libm has no such functions, or gives their names to others.
  if (llvm::is_contained({"clampf", "fpowi", "powf"}, name))
    return std::nullopt;
  const std::string op = llvm::StringSwitch<std::string>(name)
                             .Case("fmod", "arith.remf")
                             .Case("pow", "math.powf")
                             .Cases({"rint", "nearbyint"}, "math.roundeven")
                             .Default("math." + name.str());
  const std::optional<uint8_t> function = findMathFunction(op);
  if (!function || mathFunctions()[*function].arity != count)
    return std::nullopt;
  return f.call(op, operands);
}

Reg oracle::exposeBits(Builder &b, Reg x, ScalarType type) {
  return type.isFloat() ? Floats(b, type).exposeBits(x) : x;
}

Reg oracle::takeLicence(Importer &importer, mlir::Operation *op, Reg value) {
  Builder &b = importer.b;
  uint32_t flags = 0;
  if (auto fast = mlir::dyn_cast<arith::ArithFastMathInterface>(op);
      fast && fast.getFastMathFlagsAttr())
    flags = static_cast<uint32_t>(fast.getFastMathFlagsAttr().getValue());
  // On other ops these flags allow more than to regroup sums and products: a
  // conversion with `contract` may be left out.
  const bool isRegrouped =
      mlir::isa<math::FmaOp>(op) ||
      (!mlir::isa<arith::ExtFOp, arith::TruncFOp, arith::DivFOp, arith::RemFOp>(
           op) &&
       op->getName().getDialectNamespace() != "math");
  if (b.reassociates && isRegrouped)
    flags &= ~static_cast<uint32_t>(arith::FastMathFlags::reassoc |
                                    arith::FastMathFlags::contract);
  importer.kernel.computesFloats |= flags != 0;
  return b.unspecifiedIf(value, b.truth(flags != 0), flags);
}

/// `function(floats, op, operands)` gets the format of the first operand.
template <typename Function>
static OpRule::Handler floatHandler(Function function) {
  return [function](Importer &importer, mlir::Operation *op) {
    if (mlir::isa<mlir::MemRefType>(op->getResult(0).getType()))
      return importer.unsupported(op, "a cast of a memref's elements");
    if (auto mode = mlir::dyn_cast<arith::ArithRoundingModeInterface>(op);
        mode && mode.getRoundingModeAttr() &&
        mode.getRoundingModeAttr().getValue() !=
            arith::RoundingMode::to_nearest_even)
      return importer.unsupported(op, "a rounding mode other than to nearest");
    Builder &b = importer.b;
    const mlir::Type type = op->getOperand(0).getType();
    const bool computes = !mlir::isa<arith::BitcastOp>(op);
    Floats f(b, computes && smallFloatOf(type) ? kSingle : elementOf(type));
    Conversion decode, encode;
    if (const mlir::FloatType small = smallFloatOf(type); small && computes)
      decode = [&, table = decoderFor(b, small, kSingle)](Reg bits) {
        const Reg x = table(bits);
        return b.choose(f.isNaN(x), b.computedNaN(f.format), x);
      };
    if (const mlir::FloatType small = smallFloatOf(op->getResult(0).getType());
        small && computes)
      encode = encoderFor(b,
                          f.format == FloatFormat::None
                              ? kSingle
                              : ScalarType{f.width, f.format},
                          small);
    // Nothing tells whether another grouping would round alike.
    const bool isOpen =
        b.reassociates && encode &&
        mlir::isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, math::FmaOp>(op);
    importElementwise(importer, op, [&](Operands in) {
      Regs operands(in);
      for (auto [operand, own] : llvm::zip(operands, op->getOperandTypes()))
        if (smallFloatOf(own) && decode)
          operand = decode(operand);
      Regs results{function(f, op, operands)};
      for (Reg &result : results)
        result = b.unspecifiedIf(
            takeLicence(importer, op, encode ? encode(result) : result),
            b.truth(isOpen));
      return results;
    });
  };
}

template <typename OpT, typename Function>
static void add(Registry &registry, Function function) {
  registry.add(
      OpT::getOperationName(),
      floatHandler([function](Floats &f, mlir::Operation *, Operands in) {
        return function(f, in);
      }));
}

template <typename OpT>
static void addCombining(Registry &registry, arith::AtomicRMWKind kind) {
  add<OpT>(registry, [kind](Floats &f, Operands in) {
    return combine(f.b, kind, in[0], in[1], {f.width, f.format});
  });
}

template <typename OpT>
static void addConversion(Registry &registry, Op op) {
  registry.add(
      OpT::getOperationName(),
      floatHandler([op](Floats &f, mlir::Operation *source, Operands in) {
        ScalarType to = elementOf(source->getResult(0).getType());
        // The handler rounds to a small float, from what it is given.
        if (smallFloatOf(source->getResult(0).getType()))
          to = op == Op::FConvert ? ScalarType{f.width, f.format} : kSingle;
        if (to.format == f.format &&
            (smallFloatOf(source->getResult(0).getType()) ||
             smallFloatOf(source->getOperand(0).getType())))
          return in[0];
        const Reg value = f.b.apply(
            {op, to.width, f.width, 0, to.format, f.format}, in[0], {}, {});
        if (to.isFloat())
          return value;
        return f.b.poisonIf(
            value, f.b.negate(f.fits(in[0], to.width, op == Op::FToSI)));
      }));
}

static void addMathOps(Registry &registry) {
  for (const MathFunction &function : mathFunctions())
    if (function.name.contains('.'))
      registry.add(function.name,
                   floatHandler([&function](Floats &f, mlir::Operation *op,
                                            Operands in) {
                     Regs operands(in);
                     if (auto power = mlir::dyn_cast<math::FPowIOp>(op))
                       operands[1] = f.b.resize(
                           in[1], elementOf(power.getRhs().getType()).width,
                           kIndexWidth, Op::SExt);
                     return f.call(function.name, operands);
                   }));
  registry.add(math::SincosOp::getOperationName(),
               floatHandler([](Floats &f, mlir::Operation *, Operands in) {
                 return Regs{f.call("math.sin", {in[0]}),
                             f.call("math.cos", {in[0]})};
               }));
  add<math::FmaOp>(registry, [](Floats &f, Operands in) {
    return f.apply(Op::FMulAdd, in[0], in[1], in[2]);
  });
  add<math::AbsFOp>(registry,
                    [](Floats &f, Operands in) { return f.magnitude(in[0]); });
  add<math::CopySignOp>(registry, [](Floats &f, Operands in) {
    return f.copySign(in[0], in[1]);
  });
  add<math::IsNaNOp>(registry,
                     [](Floats &f, Operands in) { return f.isNaN(in[0]); });
  add<math::IsFiniteOp>(
      registry, [](Floats &f, Operands in) { return f.isFinite(in[0]); });
  add<math::IsInfOp>(registry, [](Floats &f, Operands in) {
    return f.b.equal(f.magnitude(in[0]), f.bits(infinity(f.format)), f.width);
  });
  add<math::IsNormalOp>(registry, [](Floats &f, Operands in) {
    return f.b.both(f.isFinite(in[0]),
                    f.b.below(f.bits(maskOf(fractionWidth(f.format))),
                              f.magnitude(in[0]), f.width));
  });
}

void oracle::addFloatOps(Registry &registry) {
  using Kind = arith::AtomicRMWKind;
  addCombining<arith::AddFOp>(registry, Kind::addf);
  addCombining<arith::MulFOp>(registry, Kind::mulf);
  addCombining<arith::MaximumFOp>(registry, Kind::maximumf);
  addCombining<arith::MinimumFOp>(registry, Kind::minimumf);
  addCombining<arith::MaxNumFOp>(registry, Kind::maxnumf);
  addCombining<arith::MinNumFOp>(registry, Kind::minnumf);
  add<arith::NegFOp>(registry,
                     [](Floats &f, Operands in) { return f.negate(in[0]); });
  add<arith::SubFOp>(registry, [](Floats &f, Operands in) {
    return f.apply(Op::FAdd, in[0], f.negate(in[1]));
  });
  add<arith::DivFOp>(registry, [](Floats &f, Operands in) {
    return f.apply(Op::FDiv, in[0], in[1]);
  });
  registry.add(arith::CmpFOp::getOperationName(),
               floatHandler([](Floats &f, mlir::Operation *op, Operands in) {
                 return f.compare(mlir::cast<arith::CmpFOp>(op).getPredicate(),
                                  in[0], in[1]);
               }));
  registry.add(arith::BitcastOp::getOperationName(),
               floatHandler([](Floats &f, mlir::Operation *op, Operands in) {
                 const bool keepsFormat =
                     elementOf(op->getResult(0).getType()).format == f.format;
                 return f.format == FloatFormat::None || keepsFormat
                            ? in[0]
                            : f.exposeBits(in[0]);
               }));

  addConversion<arith::ExtFOp>(registry, Op::FConvert);
  addConversion<arith::TruncFOp>(registry, Op::FConvert);
  addConversion<arith::SIToFPOp>(registry, Op::SIToF);
  addConversion<arith::UIToFPOp>(registry, Op::UIToF);
  addConversion<arith::FPToSIOp>(registry, Op::FToSI);
  addConversion<arith::FPToUIOp>(registry, Op::FToUI);
  addMathOps(registry);
}
