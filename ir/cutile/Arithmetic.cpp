// Constants, and the ops that work on each lane alone. What `arith` and `math`
// cannot say, such as another rounding, is a tile.opaque.
#include "ir/cutile/Translator.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace memproof;
using namespace memproof::cutile;
using llvm::StringRef;
using mlir::Value;
namespace arith = mlir::arith;
using Values = llvm::SmallVector<Value, 3>;

namespace {

enum Rounding : uint8_t {
  NearestEven,
  TowardZero,
  Down,
  Up,
  Approximate,
  Full,
  IntegerTowardZero,
};

} // namespace

std::vector<uint64_t> cutile::decodeLanes(const Translator &t, const Type &type,
                                          StringRef bytes) {
  t.require(type.kind == TypeKind::Tile && !t.isPointer(type),
            "needs a tile of numbers");
  const unsigned width =
      mlir::getElementTypeOrSelf(t.convert(type)).getIntOrFloatBitWidth();
  const size_t count = llvm::product_of(type.shape), size = (width + 7) / 8;
  std::vector<uint64_t> lanes;
  // MLIR has packed bits into bytes, and now gives each a byte of its own.
  if (width == 1 && count > 1 && bytes.size() == (count + 7) / 8) {
    if (bytes == "\x01")
      t.lack("a constant of i1 that may be packed, or may be all true");
    for (size_t lane = 0; lane < count; ++lane)
      lanes.push_back((bytes[lane / 8] >> (lane % 8)) & 1);
    return lanes;
  }
  if (t.module[type.inner].kind == TypeKind::TF32 &&
      bytes.find_first_not_of('\0') != StringRef::npos)
    t.lack("a constant of tf32 other than 0");
  if (!bytes.empty() && bytes.find_first_not_of('\0') == StringRef::npos)
    return {0};
  t.require(bytes.size() == size || bytes.size() == size * count,
            "has a constant of the wrong length");
  for (; !bytes.empty(); bytes = bytes.drop_front(size)) {
    uint64_t lane = 0;
    for (const uint8_t byte : llvm::reverse(bytes.take_front(size)))
      lane = (lane << 8) | byte;
    lanes.push_back(width == 1 ? lane != 0 : lane);
  }
  return lanes;
}

static mlir::Type resultTypeOf(Translator &t) {
  const Type &type = t.typeOf(t.result());
  t.require(type.kind == TypeKind::Tile && !t.isPointer(type),
            "has to give numbers");
  return t.convert(type);
}

/// `function(t, op, operands, type)` gives the result.
template <typename Function>
static Translator::Handler lanewise(Function function) {
  return [function = std::move(function)](Translator &t, const Op &op) {
    const mlir::Type type = resultTypeOf(t);
    const Values in = llvm::map_to_vector<3>(op["in"].values, [&](ValueId id) {
      t.require(t.typeOf(id).shape == t.typeOf(t.result()).shape,
                "needs tiles of one shape");
      return t.numbers(id);
    });
    t.define(t.result(), {function(t, op, in, type)});
  };
}

/// Its name has all that tells the function from another.
static Value opaque(Translator &t, const Op &op, const Values &in,
                    mlir::Type type, Value estimate = {}) {
  std::string name = op.name.str();
  for (const Op::Field &field : op.fields)
    if (field.values.empty())
      name += llvm::formatv(" {0}={1}", field.name, op.number(field.name, 1));
  auto kindOf = [&](ValueId value) {
    return static_cast<int>(t.module[t.typeOf(value).inner].kind);
  };
  name += llvm::formatv(" types={0},{1}", kindOf(t.operand("in")),
                        kindOf(t.result()));
  return tile::OpaqueOp::create(t.b, type, name, in, estimate);
}

static bool involvesLackingFloat(Translator &t) {
  return t.isLackingFloat(t.typeOf(t.operand("in")).inner) ||
         t.isLackingFloat(t.typeOf(t.result()).inner);
}

/// Whether `op` gives what IEEE arithmetic does, if it has the `usual`
/// rounding.
static bool isPlain(Translator &t, const Op &op, Rounding usual) {
  return op.number("rounding", usual) == usual && !involvesLackingFloat(t);
}

/// Makes each subnormal lane a zero of its sign.
static Value flush(Translator &t, Value lanes) {
  const mlir::Type type = lanes.getType();
  t.require(mlir::getElementTypeOrSelf(type).isF32(), "can only flush f32");
  constexpr uint64_t kLeastNormal = 0x00800000;
  const Value isTiny = arith::CmpFOp::create(t.b, arith::CmpFPredicate::OLT,
                                             t.create("math.absf", lanes, type),
                                             t.constant(type, kLeastNormal));
  const Value zero =
      t.create("math.copysign", {t.constant(type, 0), lanes}, type);
  return t.create("arith.select", {isTiny, zero, lanes}, type);
}

/// `ours` is the op as it is with the `usual` rounding.
static Value computeFloat(Translator &t, const Op &op, Values in,
                          mlir::Type type, StringRef ours, Rounding usual) {
  const int64_t rounding = op.number("rounding", usual);
  if (!isPlain(t, op, usual))
    return opaque(t, op, in, type,
                  (rounding == Approximate || rounding == Full) &&
                          !involvesLackingFloat(t)
                      ? t.create(ours, in, type)
                      : Value());
  if (!op.has("flushes"))
    return t.create(ours, in, type);
  for (Value &operand : in)
    operand = flush(t, operand);
  return flush(t, t.create(ours, in, type));
}

static Value withOverflow(Translator &t, const Op &op, StringRef name,
                          const Values &in, mlir::Type type) {
  const auto flags = static_cast<uint64_t>(op.number("overflow"));
  t.require(flags < 4, "has an unknown kind of overflow");
  return t.create(name, in, type,
                  t.b.getNamedAttr("overflowFlags",
                                   t.b.getAttr<arith::IntegerOverflowFlagsAttr>(
                                       arith::IntegerOverflowFlags(flags))));
}

/// The format does not say what a shift by the width or more gives.
static Value leaveOversizedOpen(Translator &t, Value shifted, Value amount) {
  llvm::APInt known;
  return matchPattern(amount, mlir::m_ConstantInt(&known)) &&
                 known.ult(known.getBitWidth())
             ? shifted
             : tile::FreezeOp::create(t.b, shifted);
}

static Value divide(Translator &t, const Op &op, const Values &in,
                    mlir::Type type) {
  const bool isSigned = op.number("signed") != 0;
  const int64_t rounding = op.number("rounding");
  t.require(rounding == TowardZero || rounding == Up ||
                (rounding == Down && isSigned),
            "has a rounding that it cannot take");
  return t.create(std::string("arith.") +
                      (rounding == Up     ? "ceil"
                       : rounding == Down ? "floor"
                                          : "") +
                      (isSigned ? "divsi" : "divui"),
                  in, type);
}

/// Unlike ours, it is defined for the least integer and -1.
static Value remainderOf(Translator &t, const Op &op, const Values &in,
                         mlir::Type type) {
  if (op.number("signed") == 0)
    return t.create("arith.remui", in, type);
  Value divisor = in[1];
  if (llvm::APInt known;
      !matchPattern(divisor, mlir::m_ConstantInt(&known)) || known.isAllOnes())
    divisor = t.create("arith.select",
                       {t.compare(arith::CmpIPredicate::eq, divisor, -1),
                        t.constant(type, 1), divisor},
                       type);
  return t.create("arith.remsi", {in[0], divisor}, type);
}

static Value compare(Translator &t, const Op &op, const Values &in,
                     mlir::Type type) {
  static constexpr std::array kNames{"eq", "ne", "lt", "le", "gt", "ge"};
  const auto predicate = static_cast<uint64_t>(op.number("predicate"));
  t.require(predicate < kNames.size(), "has an unknown predicate");
  const std::string name = kNames[predicate];
  if (op.name == "cmpf")
    return arith::CmpFOp::create(
        t.b, type,
        arith::symbolizeCmpFPredicate((op.number("ordered") != 0 ? "o" : "u") +
                                      name)
            .value_or(arith::CmpFPredicate{}),
        in[0], in[1]);
  const char *sign = predicate < 2 ? "" : op.number("signed") != 0 ? "s" : "u";
  return arith::CmpIOp::create(t.b, type,
                               arith::symbolizeCmpIPredicate(sign + name)
                                   .value_or(arith::CmpIPredicate{}),
                               in[0], in[1]);
}

static Value convertFloat(Translator &t, const Op &op, const Values &in,
                          mlir::Type type) {
  if (!isPlain(t, op, NearestEven))
    return opaque(t, op, in, type);
  auto widthOf = [](mlir::Type each) {
    return mlir::getElementTypeOrSelf(each).getIntOrFloatBitWidth();
  };
  Value from = in[0];
  // Neither kind of half holds the other.
  if (widthOf(from.getType()) == widthOf(type))
    from =
        t.create("arith.extf", from, t.tileOf(shapeOf(from), t.b.getF32Type()));
  return t.create(widthOf(from.getType()) < widthOf(type) ? "arith.extf"
                                                          : "arith.truncf",
                  from, type);
}

static void addFloatOps(Translator::Handlers &handlers) {
  auto add = [&](StringRef name, const std::string &ours, Rounding usual) {
    handlers[name] = lanewise(
        [=](Translator &t, const Op &op, const Values &in, mlir::Type type) {
          return computeFloat(t, op, in, type, ours, usual);
        });
  };
  for (const StringRef name : {"addf", "subf", "mulf", "divf", "remf", "negf"})
    add(name, "arith." + name.str(), NearestEven);
  for (const StringRef name : {"absf", "ceil", "floor", "fma", "sqrt"})
    add(name, "math." + name.str(), NearestEven);
  for (const StringRef name : {"atan2", "cos", "cosh", "exp", "exp2", "log",
                               "log2", "rsqrt", "sin", "sinh", "tan", "tanh"})
    add(name, "math." + name.str(), Full);
  add("pow", "math.powf", Full);
  handlers["maxf"] = handlers["minf"] = lanewise(
      [](Translator &t, const Op &op, const Values &in, mlir::Type type) {
        return computeFloat(t, op, in, type,
                            "arith." + op.name.drop_back().str() +
                                (op.has("propagates_nan") ? "imumf" : "numf"),
                            NearestEven);
      });
  handlers["ftoi"] = handlers["itof"] = lanewise(
      [](Translator &t, const Op &op, const Values &in, mlir::Type type) {
        const bool isToFloat = op.name == "itof";
        if (!isPlain(t, op, isToFloat ? NearestEven : IntegerTowardZero))
          return opaque(t, op, in, type);
        const std::string integer = op.number("signed") != 0 ? "si" : "ui";
        return t.create("arith." +
                            (isToFloat ? integer + "tofp" : "fpto" + integer),
                        in, type);
      });
  handlers["ftof"] = lanewise(convertFloat);
  handlers["cmpf"] = lanewise(compare);
}

static void addIntegerOps(Translator::Handlers &handlers) {
  // `ours` is a format for the letter of the signedness.
  auto add = [&](StringRef name, const char *ours) {
    handlers[name] = lanewise(
        [=](Translator &t, const Op &op, const Values &in, mlir::Type type) {
          const std::string full = llvm::formatv(
              /*Validate=*/false, ours, op.number("signed") != 0 ? "s" : "u");
          const Value value = op.has("overflow")
                                  ? withOverflow(t, op, full, in, type)
                                  : t.create(full, in, type);
          return name.starts_with("sh") ? leaveOversizedOpen(t, value, in[1])
                                        : value;
        });
  };
  for (const auto &[name, ours] :
       std::initializer_list<std::pair<const char *, const char *>>{
           {"absi", "math.absi"},
           {"addi", "arith.addi"},
           {"andi", "arith.andi"},
           {"exti", "arith.ext{0}i"},
           {"maxi", "arith.max{0}i"},
           {"mini", "arith.min{0}i"},
           {"muli", "arith.muli"},
           {"ori", "arith.ori"},
           {"shli", "arith.shli"},
           {"shri", "arith.shr{0}i"},
           {"subi", "arith.subi"},
           {"trunci", "arith.trunci"},
           {"xori", "arith.xori"}})
    add(name, ours);
  handlers["negi"] = lanewise(
      [](Translator &t, const Op &op, const Values &in, mlir::Type type) {
        return withOverflow(t, op, "arith.subi", {t.constant(type, 0), in[0]},
                            type);
      });
  handlers["mulhii"] = lanewise(
      [](Translator &t, const Op &, const Values &in, mlir::Type type) {
        return arith::MulUIExtendedOp::create(t.b, type, type, in[0], in[1])
            .getHigh();
      });
  handlers["divi"] = lanewise(divide);
  handlers["remi"] = lanewise(remainderOf);
  handlers["cmpi"] = lanewise(compare);
}

/// Operand `position` of a product, in the type of the sum.
static Value factorOf(Translator &t, const Op &op, size_t position,
                      mlir::Type element) {
  const ValueId id = t.operand("in", position);
  const Value own = t.numbers(id);
  const mlir::Type type = t.tileOf(shapeOf(own), element);
  if (const TypeId from = t.typeOf(id).inner; t.isLackingFloat(from))
    return tile::OpaqueOp::create(
        t.b, type,
        llvm::formatv("factor fast={0} type={1}", op.has("fast"),
                      static_cast<int>(t.module[from].kind))
            .str(),
        own, Value());
  if (own.getType() == type)
    return own;
  const bool isSigned =
      op.number(position == 0 ? "left_signed" : "right_signed") != 0;
  return t.create(op.name == "mmaf" ? "arith.extf"
                  : isSigned        ? "arith.extsi"
                                    : "arith.extui",
                  own, type);
}

void cutile::addArithmetic(Translator::Handlers &handlers) {
  addFloatOps(handlers);
  addIntegerOps(handlers);
  handlers["constant"] = [](Translator &t, const Op &op) {
    const mlir::Type type = resultTypeOf(t);
    t.define(t.result(), {t.constant(type, decodeLanes(t, t.typeOf(t.result()),
                                                       op["value"].bytes))});
  };
  handlers["iota"] = [](Translator &t, const Op &) {
    const mlir::Type element = mlir::getElementTypeOrSelf(resultTypeOf(t));
    const Shape shape = t.typeOf(t.result()).shape;
    t.require(shape.size() == 1 && element.isInteger(),
              "has to give integers in one dimension");
    t.define(t.result(), {t.iota(shape[0], element)});
  };
  handlers["bitcast"] = lanewise(
      [](Translator &t, const Op &, const Values &in, mlir::Type type) {
        return t.create("arith.bitcast", in, type);
      });
  handlers["mmaf"] = handlers["mmai"] = [](Translator &t, const Op &op) {
    const Value sum = t.numbers(t.operand("in", 2));
    const mlir::Type element = mlir::getElementTypeOrSelf(sum);
    const Value left = factorOf(t, op, 0, element),
                right = factorOf(t, op, 1, element);
    t.define(t.result(),
             {tile::MmaOp::create(t.b, sum.getType(), left, right, sum)});
  };
}
