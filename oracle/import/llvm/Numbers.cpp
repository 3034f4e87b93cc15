// Arithmetic. Most ops have a twin in `arith` or `math`, but for some flags.
#include "oracle/import/llvm/Raiser.h"

#include "mlir/IR/TypeUtilities.h"

using namespace memproof::oracle;
using namespace memproof::oracle::raising;
namespace arith = mlir::arith;
using llvm::StringRef;

mlir::Operation *raising::makeLike(Raiser &r, mlir::Operation *original,
                                   StringRef name, mlir::ValueRange operands,
                                   mlir::TypeRange types) {
  mlir::Operation *op = r.b.make(name, operands, types);
  // The two dialects spell their flags alike, but number them differently.
  if (auto fast = mlir::dyn_cast<LLVM::FastmathFlagsInterface>(original);
      fast && fast.getFastmathAttr())
    op->setAttr("fastmath",
                arith::FastMathFlagsAttr::get(
                    op->getContext(),
                    arith::symbolizeFastMathFlags(
                        stringifyEnum(fast.getFastmathAttr().getValue()))
                        .value_or(arith::FastMathFlags::fast)));
  if (auto wraps =
          mlir::dyn_cast<LLVM::IntegerOverflowFlagsInterface>(original)) {
    using enum arith::IntegerOverflowFlags;
    op->setAttr(
        "overflowFlags",
        arith::IntegerOverflowFlagsAttr::get(
            op->getContext(), (wraps.hasNoSignedWrap() ? nsw : none) |
                                  (wraps.hasNoUnsignedWrap() ? nuw : none)));
  }
  if (original->hasAttr("isExact"))
    op->setAttr("isExact", r.b.getUnitAttr());
  return op;
}

/// Where a flag that the twin of `op` lacks makes it poison; null if none does.
static Value breaksFlag(RaisedBuilder &b, mlir::Operation *op) {
  auto isSet = [&](StringRef name) {
    auto flag = op->getAttrOfType<mlir::IntegerAttr>(name);
    return flag && !flag.getValue().isZero();
  };
  const Value x = op->getOperand(0);
  if (op->hasAttr("isDisjoint"))
    return b.compare("ne", b.apply("arith.andi", op->getOperands()), 0);
  if (op->hasAttr("nonNeg"))
    return b.compare("slt", x, 0);
  if (isSet("is_zero_poison"))
    return b.compare("eq", x, 0);
  if (isSet("is_int_min_poison"))
    return b.compare("slt", b.apply("math.absi", x), 0);
  return {};
}

static void addTwin(Rules &rules, const llvm::Twine &name, std::string twin) {
  rules.add(name.str(),
            [twin = std::move(twin)](Raiser &r, mlir::Operation *op) {
              Leaves results(makeLike(r, op, twin, op->getOperands(),
                                      leavesOf(op->getResultTypes()))
                                 ->getResults());
              if (const Value isBroken = breaksFlag(r.b, op))
                results.front() = r.b.poisonIf(results.front(), isBroken);
              r.setResult(op, results);
            });
}

static void addTwins(Rules &rules) {
  constexpr std::pair<const char *, const char *> kArith[]{
      {"add", "addi"},
      {"sub", "subi"},
      {"mul", "muli"},
      {"udiv", "divui"},
      {"sdiv", "divsi"},
      {"urem", "remui"},
      {"srem", "remsi"},
      {"and", "andi"},
      {"or", "ori"},
      {"xor", "xori"},
      {"shl", "shli"},
      {"lshr", "shrui"},
      {"ashr", "shrsi"},
      {"zext", "extui"},
      {"sext", "extsi"},
      {"trunc", "trunci"},
      {"fadd", "addf"},
      {"fsub", "subf"},
      {"fmul", "mulf"},
      {"fdiv", "divf"},
      {"frem", "remf"},
      {"fneg", "negf"},
      {"fpext", "extf"},
      {"fptrunc", "truncf"},
      {"sitofp", "sitofp"},
      {"uitofp", "uitofp"},
      {"fptosi", "fptosi"},
      {"fptoui", "fptoui"},
      {"intr.smax", "maxsi"},
      {"intr.smin", "minsi"},
      {"intr.umax", "maxui"},
      {"intr.umin", "minui"},
      {"intr.maxnum", "maxnumf"},
      {"intr.minnum", "minnumf"},
      {"intr.maximum", "maximumf"},
      {"intr.minimum", "minimumf"},
      {"intr.uadd.with.overflow", "addui_extended"}};
  for (const auto &[name, twin] : kArith)
    addTwin(rules, llvm::Twine("llvm.") + name, std::string("arith.") + twin);
  constexpr std::pair<const char *, const char *> kMath[]{
      {"abs", "absi"},   {"fabs", "absf"},      {"pow", "powf"},
      {"powi", "fpowi"}, {"rint", "roundeven"}, {"nearbyint", "roundeven"}};
  for (const auto &[name, twin] : kMath)
    addTwin(rules, llvm::Twine("llvm.intr.") + name,
            std::string("math.") + twin);
  for (const char *name :
       {"acos",   "asin", "atan",  "atan2", "ceil",  "copysign",  "cos",
        "cosh",   "ctlz", "ctpop", "cttz",  "exp",   "exp2",      "floor",
        "fma",    "log",  "log10", "log2",  "round", "roundeven", "sin",
        "sincos", "sinh", "sqrt",  "tan",   "tanh",  "trunc"})
    addTwin(rules, llvm::Twine("llvm.intr.") + name,
            std::string("math.") + name);
}

/// It may or may not round its product, which is what `contract` allows.
static void raiseMultiplyAdd(Raiser &r, LLVM::FMulAddOp op) {
  mlir::Operation *fused =
      makeLike(r, op, "math.fma", op->getOperands(), op.getType());
  fused->setAttr("fastmath",
                 arith::FastMathFlagsAttr::get(
                     op.getContext(),
                     fused->getAttrOfType<arith::FastMathFlagsAttr>("fastmath")
                             .getValue() |
                         arith::FastMathFlags::contract));
  r.setResult(op, {fused->getResult(0)});
}

static void raiseIntegerCompare(Raiser &r, LLVM::ICmpOp op) {
  const auto predicate =
      arith::symbolizeCmpIPredicate(stringifyEnum(op.getPredicate()));
  if (!predicate || fallsApart(op.getLhs().getType()))
    return r.refuse("a comparison of pointers");
  r.setResult(
      op, {arith::CmpIOp::create(r.b, *predicate, op.getLhs(), op.getRhs())});
}

static void raiseFloatCompare(Raiser &r, LLVM::FCmpOp op) {
  mlir::Operation *twin =
      makeLike(r, op, "arith.cmpf", op.getOperands(), op.getType());
  mlir::cast<arith::CmpFOp>(twin).setPredicate(
      arith::symbolizeCmpFPredicate(stringifyEnum(op.getPredicate()).ltrim('_'))
          .value_or(arith::CmpFPredicate::AlwaysFalse));
  r.setResult(op, {twin->getResult(0)});
}

static void raiseClassTest(Raiser &r, LLVM::IsFPClass op) {
  // Each bit is a class, from the two NaNs and -inf up to +inf.
  static const llvm::SmallDenseMap<uint32_t, const char *> kTests{
      {0b0000000011, "math.isnan"},
      {0b0111111000, "math.isfinite"},
      {0b1000000100, "math.isinf"},
      {0b0100001000, "math.isnormal"}};
  const auto test = kTests.find(op.getBit() & 0b1111111111);
  if (test == kTests.end())
    return r.refuse("a test for these classes of floats");
  r.setResult(op,
              {r.b.make(test->second, op.getIn(), op.getType())->getResult(0)});
}

void raising::addNumberRules(Rules &rules) {
  addTwins(rules);
  rules.add<LLVM::FMulAddOp>(raiseMultiplyAdd);
  rules.add<LLVM::ICmpOp>(raiseIntegerCompare);
  rules.add<LLVM::FCmpOp>(raiseFloatCompare);
  rules.add<LLVM::IsFPClass>(raiseClassTest);
}
