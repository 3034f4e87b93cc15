// Selects, and the integer ops of `arith`, `index` and `math`.
#include "oracle/import/core/Regions.h"
#include "oracle/import/core/Tiles.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/Upstream.h"

#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace memproof;
using namespace memproof::oracle;
namespace arith = mlir::arith;
namespace indexd = mlir::index;
using Operands = llvm::ArrayRef<Reg>;

static unsigned bitsIn(mlir::Value value) {
  return elementOf(value.getType()).width;
}

static bool isExact(mlir::Operation *op) { return op->hasAttr("isExact"); }

static bool hasFlag(mlir::Operation *op, arith::IntegerOverflowFlags flag) {
  auto flagged = mlir::dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op);
  return flagged &&
         bitEnumContainsAll(flagged.getOverflowAttr().getValue(), flag);
}

/// Whether `result`, which is `x op y`, has wrapped.
static Reg wraps(Builder &b, Op op, bool isSigned, Reg x, Reg y, Reg result,
                 unsigned width) {
  switch (op) {
  case Op::Add:
    return isSigned ? b.binary(Op::SAddOverflows, x, y, width)
                    : b.below(result, x, width);
  case Op::Sub:
    return isSigned ? b.binary(Op::SSubOverflows, x, y, width)
                    : b.below(x, y, width);
  case Op::Mul:
    return b.binary(isSigned ? Op::SMulOverflows : Op::UMulOverflows, x, y,
                    width);
  default:
    return b.differ(b.binary(isSigned ? Op::AShr : Op::LShr, result, y, width),
                    x, width);
  }
}

static Reg binary(Builder &b, mlir::Operation *source, Op op, Operands in) {
  const unsigned width = bitsIn(source->getResult(0));
  const Reg x = in[0], y = in[1], value = b.binary(op, x, y, width);
  if (op >= Op::And && op <= Op::AShr)
    b.noteMasking();
  Reg broken = b.truth(false);
  if (op == Op::Shl || op == Op::LShr || op == Op::AShr) {
    broken = b.below(b.constant(width, width - 1), y, width);
    if (isExact(source))
      broken = b.either(broken,
                        b.differ(b.binary(Op::Shl, value, y, width), x, width));
  }
  for (const bool isSigned : {true, false})
    if (hasFlag(source, isSigned ? arith::IntegerOverflowFlags::nsw
                                 : arith::IntegerOverflowFlags::nuw))
      broken = b.either(broken, wraps(b, op, isSigned, x, y, value, width));
  return b.poisonIf(value, broken);
}

Reg oracle::roundedQuotient(Builder &b, Reg x, Reg y, unsigned width,
                            Rounding rounding) {
  const Reg quotient = b.binary(Op::SDiv, x, y, width);
  if (rounding == Rounding::TowardZero)
    return quotient;
  const Reg zero = b.constant(width, 0), rest = b.binary(Op::SRem, x, y, width);
  const Reg isBelow = b.less(rest, zero, width),
            isAbove = b.less(zero, rest, width);
  const bool isDown = rounding == Rounding::Down;
  const Reg adjusts =
      b.choose(b.less(y, zero, width), isDown ? isAbove : isBelow,
               isDown ? isBelow : isAbove);
  return b.binary(isDown ? Op::Sub : Op::Add, quotient,
                  b.resize(adjusts, 1, width), width);
}

static Reg divide(Builder &b, mlir::Operation *source, Op op, Rounding rounding,
                  Operands in) {
  const unsigned width = bitsIn(source->getResult(0));
  const Reg x = in[0], y = in[1], zero = b.constant(width, 0);
  const bool isSigned = op == Op::SDiv || op == Op::SRem;
  b.faultIf(b.isPoison(y), FaultKind::PoisonDivisor);
  b.faultIf(b.equal(y, zero, width), FaultKind::DivisionByZero);
  if (const Reg isMinusOne =
          isSigned ? b.equal(y, b.constant(width, -1), width) : b.truth(false);
      !b.isFalse(isMinusOne)) {
    // A poison dividend may stand for the one that overflows.
    const Reg isLeast =
        b.equal(x, b.constant(width, llvm::minIntN(width)), width);
    b.faultIf(b.choose(isMinusOne, isLeast, b.truth(false)),
              FaultKind::DivisionOverflow);
  }
  auto hasRest = [&] {
    return b.differ(b.binary(isSigned ? Op::SRem : Op::URem, x, y, width), zero,
                    width);
  };
  Reg value = op == Op::SDiv ? roundedQuotient(b, x, y, width, rounding)
                             : b.binary(op, x, y, width);
  if (op == Op::UDiv && rounding == Rounding::Up)
    value = b.binary(Op::Add, value, b.resize(hasRest(), 1, width), width);
  return isExact(source) ? b.poisonIf(value, hasRest()) : value;
}

/// `predicate` is spelt as both dialects do: eq, ne, slt, uge and so on.
static Reg compare(Builder &b, llvm::StringRef predicate, Operands in,
                   unsigned width) {
  if (predicate.size() == 2) {
    const Reg same = b.equal(in[0], in[1], width);
    return predicate == "eq" ? same : b.negate(same);
  }
  const bool isStrict = predicate[2] == 't';
  const bool isSwapped = (predicate[1] == 'g') == isStrict;
  const Reg less = b.binary(predicate[0] == 's' ? Op::Slt : Op::Ult,
                            in[isSwapped], in[!isSwapped], width);
  return isStrict ? less : b.negate(less);
}

static Reg resize(Builder &b, mlir::Operation *op, Op extension, Reg x) {
  const unsigned from = bitsIn(op->getOperand(0)),
                 to = bitsIn(op->getResult(0));
  Reg value = b.resize(x, from, to, extension);
  if (to < from)
    b.noteMasking();
  for (const auto &[flag, back] :
       {std::pair(arith::IntegerOverflowFlags::nsw, Op::SExt),
        std::pair(arith::IntegerOverflowFlags::nuw, Op::ZExt)})
    if (hasFlag(op, flag))
      value =
          b.poisonIf(value, b.differ(b.resize(value, to, from, back), x, from));
  return value;
}

/// Bufferization makes it a select of buffers, which is poison as a whole if
/// its condition is.
static void selectTensor(Importer &importer, arith::SelectOp op) {
  Builder &b = importer.b;
  const Reg condition = importer.scalar(op.getCondition());
  Item result =
      emitBranch(
          importer, b.choose(b.isPoison(condition), b.truth(true), condition),
          op->getResultTypes(),
          [&] { return importer.passOn(op.getTrueValue()); },
          [&] { return importer.passOn(op.getFalseValue()); },
          /*isInText=*/false)
          .front();
  result.witness = b.inherit(result.witness, condition);
  importer.set(op, std::move(result));
}

static void importSelect(Importer &importer, arith::SelectOp op) {
  Builder &b = importer.b;
  if (importer.conventions.passesBuffers &&
      mlir::isa<mlir::TensorType>(op.getType()) &&
      !mlir::isa<mlir::ShapedType>(op.getCondition().getType()))
    return selectTensor(importer, op);
  const Item x = importer.get(op.getTrueValue()),
             y = importer.get(op.getFalseValue());
  if (!x.view || !y.view)
    return importElementwise(importer, op, [&](Operands in) {
      return Regs{b.choose(in[0], in[1], in[2])};
    });
  const Reg condition = importer.scalar(op.getCondition());
  View view = *x.view;
  auto pick = [&](Reg &ours, Reg theirs) {
    if (ours != theirs)
      ours = b.choose(condition, ours, theirs);
  };
  // Only the object is poison if the condition is.
  view.object = b.choose(condition, view.object, y.view->object);
  pick(view.base, y.view->base);
  pick(view.offset, y.view->offset);
  for (size_t dim = 0; dim < view.sizes.size(); ++dim) {
    pick(view.sizes[dim], y.view->sizes[dim]);
    pick(view.strides[dim], y.view->strides[dim]);
  }
  view.isInside &= y.view->isInside;
  importer.set(op, {view, x.isInjective && y.isInjective});
}

/// Front ends cast like this between signed, unsigned and signless integers.
static void importSignCast(Importer &importer,
                           mlir::UnrealizedConversionCastOp op) {
  if (op->getNumOperands() != 1 || op->getNumResults() != 1 ||
      !op.getOperand(0).getType().isInteger() ||
      !op.getType(0).isInteger(bitsIn(op.getOperand(0))))
    return importer.unsupported(
        op, "an unrealized cast that changes more than an integer's sign");
  importer.set(op.getResult(0), importer.get(op.getOperand(0)));
}

/// Folds `step(count, bit, index)` over the bits of `x`, lowest first.
template <typename Step>
static Reg countBits(Builder &b, Reg x, unsigned width, unsigned start,
                     Step step) {
  Reg count = b.constant(width, start);
  for (unsigned i = 0; i < width; ++i)
    count =
        step(count,
             b.apply(Operation::cast(Op::Extract, width, 1, i), x, {}, {}), i);
  return b.inherit(count, x);
}

/// By repeated squaring. The op is speculatable, so 1 / 0 is poison.
static Reg power(Builder &b, Reg base, Reg exponent, unsigned width) {
  const Reg zero = b.constant(width, 0), one = b.constant(width, 1);
  Reg square = base;
  const Reg value =
      countBits(b, exponent, width, 1, [&](Reg product, Reg bit, unsigned) {
        const Reg factor =
            std::exchange(square, b.binary(Op::Mul, square, square, width));
        return b.binary(Op::Mul, product, b.choose(bit, factor, one), width);
      });
  const Reg isUnit = b.either(b.equal(base, one, width),
                              b.equal(base, b.constant(width, -1), width));
  const Reg isInverse = b.less(exponent, zero, width);
  return b.poisonIf(b.choose(b.butNot(isInverse, isUnit), zero, value),
                    b.both(isInverse, b.equal(base, zero, width)));
}

template <typename... OpTs>
static void addBinary(Registry &registry, Op op) {
  (addElementwise<OpTs>(registry,
                        [op](Builder &b, OpTs source, Operands in) {
                          return binary(b, source, op, in);
                        }),
   ...);
}

template <typename... OpTs>
static void addDivision(Registry &registry, Op op,
                        Rounding rounding = Rounding::TowardZero) {
  (addElementwise<OpTs>(registry,
                        [=](Builder &b, OpTs source, Operands in) {
                          return divide(b, source, op, rounding, in);
                        }),
   ...);
}

template <typename... OpTs>
static void addResize(Registry &registry, Op extension) {
  (registry.add<OpTs>([extension](Importer &importer, mlir::Operation *op) {
    if (mlir::isa<mlir::MemRefType>(op->getResult(0).getType()))
      return importer.unsupported(op, "a cast of a memref's elements");
    importElementwise(importer, op, [&](Operands in) {
      return Regs{resize(importer.b, op, extension, in[0])};
    });
  }),
   ...);
}

template <typename OpT>
static void addExtended(Registry &registry, Op low, Op high) {
  registry.add<OpT>([=](Importer &importer, OpT op) {
    Builder &b = importer.b;
    const unsigned width = bitsIn(op.getLhs());
    importElementwise(importer, op, [&](Operands in) {
      const Reg value = b.binary(low, in[0], in[1], width);
      return Regs{value, high == Op::Ult ? b.below(value, in[0], width)
                                         : b.binary(high, in[0], in[1], width)};
    });
  });
}

static void addMathOps(Registry &registry) {
  using namespace mlir::math;
  addElementwise<CtPopOp>(registry, [](Builder &b, CtPopOp op, Operands in) {
    const unsigned width = bitsIn(op);
    return countBits(b, in[0], width, 0, [&](Reg count, Reg bit, unsigned) {
      return b.binary(Op::Add, count, b.resize(bit, 1, width), width);
    });
  });
  addElementwise<CountLeadingZerosOp>(
      registry, [](Builder &b, auto op, Operands in) {
        const unsigned width = bitsIn(op);
        return countBits(
            b, in[0], width, width, [&](Reg count, Reg bit, unsigned i) {
              return b.choose(bit, b.constant(width, width - 1 - i), count);
            });
      });
  addElementwise<CountTrailingZerosOp>(
      registry, [](Builder &b, auto op, Operands in) {
        const unsigned width = bitsIn(op);
        return countBits(
            b, in[0], width, width, [&](Reg count, Reg bit, unsigned i) {
              return b.choose(
                  bit, b.binary(Op::UMin, count, b.constant(width, i), width),
                  count);
            });
      });
  addElementwise<IPowIOp>(registry, [](Builder &b, IPowIOp op, Operands in) {
    return power(b, in[0], in[1], bitsIn(op));
  });
  addElementwise<AbsIOp>(registry, [](Builder &b, AbsIOp op, Operands in) {
    const unsigned width = bitsIn(op);
    return b.binary(Op::SMax, in[0],
                    b.binary(Op::Sub, b.constant(width, 0), in[0], width),
                    width);
  });
}

void oracle::addIntegerOps(Registry &registry) {
  registry.add<arith::SelectOp>(importSelect, Trait::TakesVectorCells |
                                                  Trait::TakesAnyLayout);
  registry.add<mlir::UnrealizedConversionCastOp>(importSignCast);
  registry.add<indexd::ConstantOp>(
      [](Importer &importer, indexd::ConstantOp op) {
        importer.b.addLandmark(op.getValue().getSExtValue());
        importer.set(op, importer.b.index(op.getValue().getSExtValue()));
      });
  registry.add<indexd::BoolConstantOp>([](Importer &importer, auto op) {
    importer.set(op, importer.b.truth(op.getValue()));
  });
  registry.add<indexd::SizeOfOp>([](Importer &importer, indexd::SizeOfOp op) {
    importer.set(op, importer.b.index(kIndexWidth));
  });

  addBinary<arith::AddIOp, indexd::AddOp>(registry, Op::Add);
  addBinary<arith::SubIOp, indexd::SubOp>(registry, Op::Sub);
  addBinary<arith::MulIOp, indexd::MulOp>(registry, Op::Mul);
  addBinary<arith::AndIOp, indexd::AndOp>(registry, Op::And);
  addBinary<arith::OrIOp, indexd::OrOp>(registry, Op::Or);
  addBinary<arith::XOrIOp, indexd::XOrOp>(registry, Op::Xor);
  addBinary<arith::ShLIOp, indexd::ShlOp>(registry, Op::Shl);
  addBinary<arith::ShRUIOp, indexd::ShrUOp>(registry, Op::LShr);
  addBinary<arith::ShRSIOp, indexd::ShrSOp>(registry, Op::AShr);
  addBinary<arith::MinSIOp, indexd::MinSOp>(registry, Op::SMin);
  addBinary<arith::MaxSIOp, indexd::MaxSOp>(registry, Op::SMax);
  addBinary<arith::MinUIOp, indexd::MinUOp>(registry, Op::UMin);
  addBinary<arith::MaxUIOp, indexd::MaxUOp>(registry, Op::UMax);
  addExtended<arith::AddUIExtendedOp>(registry, Op::Add, Op::Ult);
  addExtended<arith::MulUIExtendedOp>(registry, Op::Mul, Op::UMulHigh);
  addExtended<arith::MulSIExtendedOp>(registry, Op::Mul, Op::SMulHigh);

  addDivision<arith::DivUIOp, indexd::DivUOp>(registry, Op::UDiv);
  addDivision<arith::DivSIOp, indexd::DivSOp>(registry, Op::SDiv);
  addDivision<arith::RemUIOp, indexd::RemUOp>(registry, Op::URem);
  addDivision<arith::RemSIOp, indexd::RemSOp>(registry, Op::SRem);
  addDivision<arith::CeilDivUIOp, indexd::CeilDivUOp>(registry, Op::UDiv,
                                                      Rounding::Up);
  addDivision<arith::CeilDivSIOp, indexd::CeilDivSOp>(registry, Op::SDiv,
                                                      Rounding::Up);
  addDivision<arith::FloorDivSIOp, indexd::FloorDivSOp>(registry, Op::SDiv,
                                                        Rounding::Down);

  addResize<arith::ExtUIOp, arith::TruncIOp, arith::IndexCastUIOp,
            indexd::CastUOp>(registry, Op::ZExt);
  addResize<arith::ExtSIOp, arith::IndexCastOp, indexd::CastSOp>(registry,
                                                                 Op::SExt);

  addElementwise<arith::CmpIOp>(registry, [](Builder &b, auto op, Operands in) {
    return compare(b, stringifyEnum(op.getPredicate()), in,
                   bitsIn(op.getLhs()));
  });
  addElementwise<indexd::CmpOp>(registry, [](Builder &b, auto op, Operands in) {
    return compare(b, stringifyEnum(op.getPred()), in, kIndexWidth);
  });
  addMathOps(registry);
}
