// Triton's elementwise ops, and the ops of `arith` that mean more in it.
#include "oracle/import/triton/Ops.h"
#include "oracle/import/upstream/Arithmetic.h"
#include "oracle/import/upstream/SmallFloats.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::oracle;
using namespace memproof::oracle::tt;
using llvm::StringRef;
using Operands = llvm::ArrayRef<Reg>;
using Kind = mlir::arith::AtomicRMWKind;

static ScalarType resultOf(mlir::Operation *op) {
  return elementOf(op->getResult(0).getType());
}

static StringRef stringOf(mlir::Operation *op, StringRef name) {
  auto text = mlir::dyn_cast_or_null<mlir::StringAttr>(attributeOf(op, name));
  return text ? text.getValue() : "";
}

/// No test can say what it gives, so none that depends on it refutes anything.
static Reg callUnknown(Builder &b, const std::string &name, Operands in,
                       ScalarType type) {
  return b.unspecifiedIf(unknownFunction(b, name, in, type.width),
                         b.truth(true));
}

/// The name in libm of a function of NVIDIA's or AMD's device library.
static std::string libmNameOf(StringRef symbol) {
  if (symbol.consume_front("__nv_"))
    return symbol.str();
  if (!symbol.consume_front("__ocml_"))
    return "";
  if (symbol.consume_back("_f32"))
    return symbol.str() + "f";
  return symbol.consume_back("_f64") ? symbol.str() : "";
}

static void importExternal(Importer &importer, mlir::Operation *op) {
  if (numberOf(op, "pure") != 1)
    return importer.unsupported(op, "an external function with side effects");
  const ScalarType type = resultOf(op);
  const StringRef symbol = stringOf(op, "symbol");
  const bool hasOneType =
      llvm::all_of(op->getOperandTypes(),
                   [&](mlir::Type each) { return elementOf(each) == type; });
  importElementwise(importer, op, [&](Operands in) {
    const std::optional<Reg> known =
        hasOneType ? callLibm(importer.b, libmNameOf(symbol), type, Regs(in))
                   : std::nullopt;
    return Regs{known ? *known
                      : callUnknown(importer.b, symbol.str(), in, type)};
  });
}

static void importAssembly(Importer &importer, mlir::Operation *op) {
  if (numberOf(op, "pure") != 1 || numberOf(op, "packed_element") != 1)
    return importer.unsupported(
        op, "inline assembly with side effects, or on several lanes at once");
  importer.assume("inline assembly that is marked pure depends on nothing but "
                  "its operands");
  importElementwise(importer, op, [&](Operands in) {
    return llvm::map_to_vector<4>(op->getResults(), [&](mlir::OpResult result) {
      return callUnknown(importer.b,
                         llvm::formatv("{0} {1} {2}", result.getResultNumber(),
                                       stringOf(op, "constraints"),
                                       stringOf(op, "asm_string")),
                         in, elementOf(result.getType()));
    });
  });
}

static void importBitcast(Importer &importer, mlir::Operation *op) {
  const mlir::Type from = op->getOperand(0).getType();
  const ScalarType own = elementOf(from), type = resultOf(op);
  if (require(importer, op,
              own.width == type.width &&
                  !triton::pointeeOf(from) ==
                      !triton::pointeeOf(op->getResult(0).getType())))
    importElementwise(importer, op, [&](Operands in) {
      return Regs{own == type ? in[0] : exposeBits(importer.b, in[0], own)};
    });
}

static void importConversion(Importer &importer, mlir::Operation *op) {
  constexpr int64_t kTowardZero = 0;
  Builder &b = importer.b;
  const mlir::Type source = op->getOperand(0).getType(),
                   target = op->getResult(0).getType();
  const ScalarType from = elementOf(source), to = resultOf(op);
  const mlir::FloatType small = smallFloatOf(source);
  if (!require(importer, op,
               (from.isFloat() || small) &&
                   (to.isFloat() || smallFloatOf(target))))
    return;
  const std::optional<int64_t> rounding = numberOf(op, "rounding");
  std::function<Reg(Reg)> convert = [&](Reg x) {
    return widen(b, x, from, to);
  };
  // The backends differ in how they round to 8 bits, and in what overflows
  // give.
  if (!to.isFloat() || (rounding == kTowardZero && to.width < from.width))
    convert = [&](Reg x) {
      const std::string name = llvm::formatv(
          "{0} to {1} by {2}", mlir::getElementTypeOrSelf(source),
          mlir::getElementTypeOrSelf(target), rounding.value_or(-1));
      return b.choose(b.equal(x, b.constant(from.width, 0), from.width),
                      b.constant(to.width, 0), callUnknown(b, name, x, to));
    };
  else if (small)
    convert = decoderFor(b, small, to);
  importElementwise(importer, op,
                    [&](Operands in) { return Regs{convert(in[0])}; });
}

/// `function(builder, op, operands, type)`, where all have one type.
template <typename Function>
static void addUniform(Registry &registry, StringRef name, unsigned operands,
                       bool isOnFloats, Function function) {
  add(registry, name, {operands}, [=](Importer &importer, mlir::Operation *op) {
    const ScalarType type = resultOf(op);
    if (require(importer, op,
                type.isFloat() == isOnFloats &&
                    llvm::all_of(op->getOperandTypes(), [&](mlir::Type each) {
                      return each == op->getResult(0).getType();
                    })))
      importElementwise(importer, op, [&](Operands in) {
        return Regs{function(importer.b, op, in, type)};
      });
  });
}

/// The pipeliner divides before it knows that the loop runs, and a GPU does not
/// trap.
static void addDivision(Registry &registry, StringRef name, Op kind) {
  intercept(registry, name, [kind](Importer &importer, mlir::Operation *op) {
    if (op->hasAttr("isExact"))
      return false;
    Builder &b = importer.b;
    const unsigned width = resultOf(op).width;
    importElementwise(importer, op, [&](Operands in) {
      const Reg value = b.binary(kind, in[0], in[1], width),
                isByZero = b.equal(in[1], b.constant(width, 0), width);
      return Regs{
          b.isFalse(isByZero)
              ? value
              : b.choose(isByZero,
                         anyValue(importer, op->getName().getStringRef(),
                                  {in[0]}, width),
                         value)};
    });
    return true;
  });
}

static void addChecks(Registry &registry) {
  add(registry, "tt.assert", {1, 1, 0},
      [](Importer &importer, mlir::Operation *op) {
        Builder &b = importer.b;
        const Reg condition = importer.scalar(op->getOperand(0));
        b.forEachLane(b.sizesOf(condition), [&](Point point) {
          b.abortUnless(b.lane(condition, point));
        });
      });
  add(registry, "tt.print", {0, Arity::kAny, 0},
      [](Importer &importer, mlir::Operation *op) {
        if (importer.options.counterpart)
          importer.unsupported(op, "comparing what kernels print");
      });
  // These only guide AMD's scheduler.
  for (const char *name : {"rocdl.s.setprio", "rocdl.sched.barrier"})
    add(registry, name, {0, 0, 0}, [](Importer &, mlir::Operation *) {});
}

void tt::addScalarOps(Registry &registry) {
  add(registry, "tt.extern_elementwise", {1, Arity::kAny}, importExternal);
  add(registry, "tt.elementwise_inline_asm", {1, Arity::kAny, Arity::kAny},
      importAssembly);
  add(registry, "tt.bitcast", {1}, importBitcast);
  add(registry, "tt.fp_to_fp", {1}, importConversion);
  addUniform(registry, "tt.mulhiui", 2, /*isOnFloats=*/false,
             [](Builder &b, mlir::Operation *, Operands in, ScalarType type) {
               return b.binary(Op::UMulHigh, in[0], in[1], type.width);
             });
  addUniform(registry, "tt.precise_sqrt", 1, /*isOnFloats=*/true,
             [](Builder &b, mlir::Operation *, Operands in, ScalarType type) {
               return callMath(b, "math.sqrt", type, {in[0]});
             });
  addUniform(registry, "tt.precise_divf", 2, /*isOnFloats=*/true,
             [](Builder &b, mlir::Operation *, Operands in, ScalarType type) {
               return b.apply({Op::FDiv, type.width, type.width, 0, type.format,
                               type.format},
                              in[0], in[1], {});
             });
  addUniform(registry, "tt.clampf", 3, /*isOnFloats=*/true,
             [](Builder &b, mlir::Operation *op, Operands in, ScalarType type) {
               const bool keepsNaN =
                   numberOf(op, "propagateNan").value_or(0) != 0;
               const Reg above =
                   combine(b, keepsNaN ? Kind::maximumf : Kind::maxnumf, in[0],
                           in[1], type);
               return combine(b, keepsNaN ? Kind::minimumf : Kind::minnumf,
                              above, in[2], type);
             });
  addDivision(registry, "arith.divsi", Op::SDiv);
  addDivision(registry, "arith.divui", Op::UDiv);
  addDivision(registry, "arith.remsi", Op::SRem);
  addDivision(registry, "arith.remui", Op::URem);
  addChecks(registry);
}
