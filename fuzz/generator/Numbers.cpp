// Arithmetic on scalars, under branches and loops, with no memory at all.
//
// A value that may be poison is only computed on and returned. Whatever decides
// a branch, a bound or a divisor is made of the others.
//
// Floats get only ops whose result IEEE 754 fixes, so no difference is a matter
// of accuracy.
#include "fuzz/generator/KernelBuilder.h"
#include "fuzz/generator/Kernels.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using Predicate = arith::CmpIPredicate;

static unsigned widthOf(Type type) {
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

namespace memproof::fuzz {

namespace {

class NumberGenerator : Emitter {
public:
  NumberGenerator(KernelBuilder &kernel, bool hasFloats)
      : Emitter(kernel), hasFloats(hasFloats) {}

  void run() {
    b.getContext()
        ->loadDialect<affine::AffineDialect, index::IndexDialect,
                      math::MathDialect>();
    kernel.mainElement = anyInteger();
    const Type main = hasFloats ? anyFloat() : kernel.mainElement;
    kernel.beginFunction({main, main, anyInteger()});
    llvm::append_range(scope.scalars, kernel.function().getArguments());
    statements(2, 7);
    SmallVector<Value> results;
    for (const Value value : llvm::drop_begin(scope.scalars, 3))
      if (value.use_empty() || choices.oneIn(8))
        results.push_back(value);
    make<func::ReturnOp>(results);
    kernel.function().setType(b.getFunctionType(
        kernel.function().getArgumentTypes(), ValueRange(results).getTypes()));
  }

private:
  using N = NumberGenerator;
  enum Certainty : bool { Any, Sure };

  Type anyInteger() {
    const unsigned width = choices.among({32, 8, 0, 64, 8, 0, 16, 1});
    return width == 0 ? Type(b.getIndexType()) : b.getIntegerType(width);
  }
  Type anyFloat() {
    return choices.among<Type>({b.getF32Type(), b.getF64Type(), b.getF32Type(),
                                b.getF16Type(), b.getBF16Type()});
  }
  /// Mostly that of the latest value, so that chains form.
  Type recentType(bool isFloat = false) {
    if (!choices.oneIn(4))
      for (const Value value : llvm::reverse(scope.scalars))
        if (isa<FloatType>(value.getType()) == isFloat)
          return value.getType();
    return isFloat ? anyFloat() : anyInteger();
  }
  /// One that has room for small constants of either sign.
  Type wideType() {
    const Type type = recentType();
    return type.isInteger(1) ? b.getI8Type() : type;
  }

  /// One of `Ops`, whose results are poison where an operand is.
  template <typename... Ops>
  Operation *oneOf(ValueRange operands, TypeRange types) {
    Operation *op =
        b.create(b.getUnknownLoc(),
                 b.getStringAttr(choices.among({Ops::getOperationName()...})),
                 operands, types);
    if (llvm::any_of(operands,
                     [&](Value x) { return maybePoison.contains(x); }))
      maybePoison.insert_range(op->getResults());
    return op;
  }
  template <typename... Ops>
  Value apply(ValueRange operands) {
    return oneOf<Ops...>(operands, operands.back().getType())->getResult(0);
  }
  template <typename OpT, typename... Arguments>
  Value derive(Arguments &&...arguments) {
    Operation *op = make<OpT>(std::forward<Arguments>(arguments)...);
    if (llvm::any_of(op->getOperands(),
                     [&](Value x) { return maybePoison.contains(x); }))
      maybePoison.insert_range(op->getResults());
    return op->getResult(0);
  }
  void keep(ValueRange values) { llvm::append_range(scope.scalars, values); }

  Value literal(Type type) {
    if (isa<FloatType>(type)) {
      using Limits = std::numeric_limits<double>;
      return make<arith::ConstantOp>(b.getFloatAttr(
          type,
          choices.among({1.0, 0.0, -0.0, 2.0, 0.5, -1.0, -0.5, 3.0, 2.5, 256.0,
                         0x1p24, 0x1p31, -0x1p63, 1e-40, Limits::infinity(),
                         -Limits::infinity(), Limits::quiet_NaN()})));
    }
    const int64_t least = llvm::minIntN(widthOf(type));
    return kernel.constant(
        type,
        choices.among<int64_t>({1, 0, 2, -1, 3, 7, -2, 4, -5, 127, 128, 255,
                                least, ~least, least + 1, 1L << 31, 1L << 32}));
  }

  /// Between two integer types, or two float types.
  Value cast(Value x, Type type) {
    const Type from = x.getType();
    Operation *op = nullptr;
    if (from == type)
      return x;
    if (from.isIndex() || type.isIndex())
      op = oneOf<arith::IndexCastOp, arith::IndexCastUIOp, arith::IndexCastOp,
                 index::CastSOp, index::CastUOp>(x, type);
    else if (!isa<FloatType>(type))
      op = widthOf(from) > widthOf(type)
               ? oneOf<arith::TruncIOp>(x, type)
               : oneOf<arith::ExtSIOp, arith::ExtUIOp>(x, type);
    else if (widthOf(from) == widthOf(type))
      return cast(cast(x, b.getF32Type()), type);
    else
      op = widthOf(from) > widthOf(type) ? oneOf<arith::TruncFOp>(x, type)
                                         : oneOf<arith::ExtFOp>(x, type);
    return op->getResult(0);
  }

  Value variable(Type type, Certainty certainty = Any) {
    const bool mayCast = choices.oneIn(6);
    for (const bool isExact : {!mayCast, false}) {
      const auto fitting = llvm::filter_to_vector(scope.scalars, [&](Value x) {
        return (certainty == Any || !maybePoison.contains(x)) &&
               (isExact ? x.getType() == type
                        : isa<FloatType>(x.getType()) == isa<FloatType>(type));
      });
      if (!fitting.empty())
        return cast(choices.oneIn(2) ? choices.among(fitting) : fitting.back(),
                    type);
    }
    return literal(type);
  }
  Value operand(Type type, Certainty certainty = Any) {
    return choices.oneIn(3) ? literal(type) : variable(type, certainty);
  }
  SmallVector<Value> pair(Type type, Certainty certainty = Any) {
    if (choices.oneIn(8))
      return {literal(type), operand(type, certainty)};
    return {variable(type, certainty),
            choices.oneIn(2) ? literal(type) : variable(type, certainty)};
  }
  /// From 0 to `limit` - 1.
  Value below(Type type, int64_t limit) {
    if (choices.oneIn(2))
      return apply<arith::RemUIOp>(
          {variable(type, Sure), kernel.constant(type, limit)});
    return kernel.constant(type, choices.below(limit));
  }
  Value positive(Type type) {
    for (const Value value : llvm::reverse(positives))
      if (value.getType() == type && !choices.oneIn(4))
        return value;
    if (choices.oneIn(3))
      return apply<arith::MaxSIOp>(
          {variable(type, Sure), kernel.constant(type, 1)});
    return kernel.constant(type, choices.among({2, 3, 1, 4, 5, 8, 127}));
  }

  /// Sometimes promises that the op that made `value` does not overflow.
  Value flagged(Value value) {
    Operation *op = value.getDefiningOp();
    if (isa_and_present<arith::ArithIntegerOverflowFlagsInterface>(op) &&
        value.use_empty() && !llvm::is_contained(scope.scalars, value) &&
        kernel.uses(Feature::Arithmetic, 3)) {
      op->setAttr("overflowFlags",
                  arith::IntegerOverflowFlagsAttr::get(
                      b.getContext(),
                      arith::IntegerOverflowFlags(choices.between(1, 3))));
      maybePoison.insert(value);
    }
    return value;
  }

  void compute() {
    const Type type = recentType();
    const SmallVector<Value> xy = pair(type);
    if (type.isIndex() && choices.oneIn(3))
      return keep(apply<index::AddOp, index::SubOp, index::MulOp, index::MaxSOp,
                        index::MinUOp, index::AndOp>(xy));
    if (!choices.oneIn(2))
      return keep(
          flagged(apply<arith::AddIOp, arith::SubIOp, arith::MulIOp>(xy)));
    keep(apply<arith::AndIOp, arith::OrIOp, arith::XOrIOp, arith::MinSIOp,
               arith::MaxSIOp, arith::MinUIOp, arith::MaxUIOp>(xy));
  }

  void shift() {
    const Type type = wideType();
    keep(flagged(apply<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(
        {operand(type), below(type, widthOf(type))})));
  }

  void divide() {
    const Type type =
        positives.empty() ? wideType() : positives.back().getType();
    SmallVector<Value> xy{operand(type), positive(type)};
    if (choices.oneIn(4))
      xy[1] = apply<arith::MinSIOp>(
          {operand(type, Sure), kernel.constant(type, -2)});
    else if (choices.oneIn(8))
      xy[1] = kernel.constant(type, choices.among({-2, -3, -128}));
    if (type.isIndex() && choices.oneIn(4))
      return keep(apply<index::DivSOp, index::RemSOp, index::CeilDivSOp,
                        index::CeilDivUOp, index::FloorDivSOp>(xy));
    keep(
        apply<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
              arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(xy));
  }

  void convert() { keep(flagged(cast(variable(recentType()), anyInteger()))); }

  Value comparison(Certainty certainty) {
    const bool isFloat = hasFloats && !choices.oneIn(4);
    const SmallVector<Value> xy = pair(recentType(isFloat), certainty);
    if (isFloat)
      return derive<arith::CmpFOp>(arith::CmpFPredicate(choices.below(16)),
                                   xy[0], xy[1]);
    const unsigned predicate = choices.below(10);
    if (xy[0].getType().isIndex() && choices.oneIn(3))
      return derive<index::CmpOp>(index::IndexCmpPredicate(predicate), xy[0],
                                  xy[1]);
    return derive<arith::CmpIOp>(Predicate(predicate), xy[0], xy[1]);
  }
  void compare() { keep(comparison(Any)); }

  void select() {
    const SmallVector<Value> xy = pair(recentType(hasFloats));
    const Value condition =
        choices.oneIn(3) ? variable(b.getI1Type()) : comparison(Any);
    keep(derive<arith::SelectOp>(condition, xy[0], xy[1]));
  }

  void computeWidely() {
    const Type recent = recentType();
    const Type type = recent.isIndex() ? b.getI32Type() : recent;
    const SmallVector<Value> xy = pair(type);
    if (const unsigned form = choices.below(3); form == 0)
      keep(oneOf<arith::MulSIExtendedOp, arith::MulUIExtendedOp>(xy,
                                                                 {type, type})
               ->getResults());
    else if (form == 1)
      keep(oneOf<arith::AddUIExtendedOp>(xy, {type, b.getI1Type()})
               ->getResults());
    else
      keep(apply<math::CountLeadingZerosOp, math::CountTrailingZerosOp,
                 math::CtPopOp, math::AbsIOp>(xy[0]));
  }

  AffineExpr expression(unsigned depth) {
    if (depth == 0)
      return b.getAffineDimExpr(choices.below(2));
    const AffineExpr x = expression(depth - 1);
    const int64_t by = choices.among({2, 3, 4, 6, 1, 8});
    switch (choices.below(8)) {
    case 0:
      return x + choices.between(-4, 4);
    case 1:
      return x * choices.among({2, -1, 3, 4, -2});
    case 2:
      return x % by;
    case 3:
      return x.floorDiv(by);
    case 4:
      return x.ceilDiv(by);
    case 5:
      return x - expression(choices.below(depth));
    default:
      return x + expression(choices.below(depth));
    }
  }

  /// An input, a counter or a small value, so that on most inputs no affine
  /// expression overflows.
  Value affineOperand() {
    const Type type = b.getIndexType();
    if (choices.oneIn(6))
      return index(choices.between(-3, 8));
    const Value x = variable(type, Sure);
    if (llvm::is_contained(kernel.function().getArguments(), x) ||
        scf::getForInductionVarOwner(x) || affine::isAffineForInductionVar(x) ||
        isa_and_present<affine::AffineApplyOp, affine::AffineMinOp,
                        affine::AffineMaxOp, affine::AffineLinearizeIndexOp,
                        affine::AffineDelinearizeIndexOp>(x.getDefiningOp()))
      return x;
    return apply<arith::RemSIOp>({x, index(64)});
  }

  void applyMap() {
    const SmallVector<Value> xy{affineOperand(), affineOperand()};
    SmallVector<AffineExpr> exprs;
    for (int count = choices.among({1, 1, 2, 3}); count > 0; --count)
      exprs.push_back(expression(choices.between(1, 3)));
    AffineMap map = AffineMap::get(2, 0, exprs, b.getContext());
    if (kernel.depth() == 0 && choices.oneIn(2))
      map = map.replaceDimsAndSymbols(
          {b.getAffineSymbolExpr(0), b.getAffineSymbolExpr(1)}, {}, 0, 2);
    keep(exprs.size() == 1  ? derive<affine::AffineApplyOp>(map, xy)
         : choices.oneIn(2) ? derive<affine::AffineMaxOp>(map, xy)
                            : derive<affine::AffineMinOp>(map, xy));
  }

  /// From one index to several, or back.
  void changeBasis() {
    const Type type = b.getIndexType();
    SmallVector<int64_t> basis;
    for (int64_t count = choices.between(2, 3); count > 0; --count)
      basis.push_back(choices.among({2, 4, 3, 1}));
    const bool isBounded = choices.oneIn(2);
    const ArrayRef<int64_t> stated = ArrayRef(basis).drop_front(!isBounded);
    if (choices.oneIn(2)) {
      const Value whole =
          isBounded ? below(type, llvm::product_of(basis)) : affineOperand();
      return keep(
          make<affine::AffineDelinearizeIndexOp>(whole, stated, isBounded)
              .getResults());
    }
    const bool isDisjoint = isBounded && choices.oneIn(2);
    const auto parts = llvm::map_to_vector(basis, [&](int64_t size) {
      return isDisjoint ? below(type, size) : affineOperand();
    });
    keep(derive<affine::AffineLinearizeIndexOp>(parts, stated, isDisjoint));
  }

  /// Only ops whose result IEEE 754 fixes, so no difference is one of accuracy.
  void computeFloat() {
    const Type type = recentType(/*isFloat=*/true);
    SmallVector<Value> xy = pair(type);
    const unsigned form = choices.below(8);
    if (form < 3)
      return keep(
          apply<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp>(
              xy));
    if (form < 5)
      return keep(apply<arith::MaximumFOp, arith::MinimumFOp, arith::MaxNumFOp,
                        arith::MinNumFOp, math::CopySignOp, arith::RemFOp>(xy));
    if (form < 7)
      return keep(
          apply<arith::NegFOp, math::AbsFOp, math::CeilOp, math::FloorOp,
                math::RoundOp, math::RoundEvenOp, math::TruncOp>(xy[0]));
    xy.push_back(operand(type));
    keep(apply<math::FmaOp>(xy));
  }

  void convertFloat() {
    const Type real = recentType(/*isFloat=*/true), recent = wideType();
    const Type integer = recent.isIndex() ? b.getI64Type() : recent;
    const unsigned form = choices.below(4);
    if (form < 2)
      return keep(cast(variable(real), anyFloat()));
    if (form == 2)
      return keep(
          oneOf<arith::SIToFPOp, arith::UIToFPOp>(operand(integer), real)
              ->getResults());
    keep(oneOf<arith::FPToSIOp, arith::FPToUIOp>(operand(real), integer)
             ->getResults());
    maybePoison.insert(scope.scalars.back());
  }

  SmallVector<Value> valuesOf(TypeRange types) {
    return llvm::map_to_vector(types,
                               [&](Type type) { return operand(type, Sure); });
  }
  SmallVector<Type> carriedTypes() {
    SmallVector<Type> types{recentType(hasFloats)};
    if (choices.oneIn(3))
      types.push_back(choices.oneIn(2) ? anyInteger() : types[0]);
    return types;
  }
  /// `known` is positive whenever `block` runs.
  template <typename YieldT = scf::YieldOp>
  void fill(Block *block, TypeRange types, Value known = {}) {
    const llvm::SaveAndRestore<SmallVector<Value>> outer(positives);
    kernel.inside(block, [&] {
      if (known)
        positives.push_back(known);
      // What is kept last is used most: the counter, or a carried value.
      SmallVector<Value> arguments(block->getArguments());
      if (choices.oneIn(2))
        std::ranges::reverse(arguments);
      keep(arguments);
      statements(0, 3);
      make<YieldT>(valuesOf(types));
    });
  }

  void branch() {
    const SmallVector<Type> types = carriedTypes();
    const Value tested =
        choices.oneIn(3) ? variable(wideType(), Sure) : Value();
    const Value condition =
        tested ? derive<arith::CmpIOp>(Predicate::sgt, tested,
                                       kernel.constant(tested.getType(), 0))
        : choices.oneIn(3) ? variable(b.getI1Type(), Sure)
                           : comparison(Sure);
    auto op = make<scf::IfOp>(types, condition, /*withElseRegion=*/true);
    fill(op.thenBlock(), types, tested);
    fill(op.elseBlock(), types);
    keep(op.getResults());
  }

  void switchOnIndex() {
    const SmallVector<Type> types = carriedTypes();
    const std::array cases{choices.among<int64_t>({0, 2, 1L << 32}),
                           choices.among<int64_t>({1, -1, 255})};
    auto op = make<scf::IndexSwitchOp>(types, operand(b.getIndexType(), Sure),
                                       cases, cases.size());
    for (Region &region : op->getRegions())
      fill(&region.emplaceBlock(), types);
    keep(op.getResults());
  }

  /// At most six trips, and the counter never wraps.
  void loop() {
    const SmallVector<Type> types = carriedTypes();
    const SmallVector<Value> initial = valuesOf(types);
    const unsigned form = choices.below(4);
    const bool isAffine = form == 3 && kernel.depth() == 0;
    const Type type = isAffine ? b.getIndexType() : wideType();
    const bool isUnsigned = form == 0 && choices.oneIn(3);
    const int64_t start = isUnsigned ? choices.among({0, 125, 200})
                                     : choices.among({0, 0, 0, 1, -3, 110});
    auto near = [&](int64_t count) {
      const Value offset = below(type, count);
      return start == 0
                 ? offset
                 : apply<arith::AddIOp>({offset, kernel.constant(type, start)});
    };
    const Value from =
        choices.oneIn(3) ? near(4) : kernel.constant(type, start);
    const Value to = near(7), known = start == 0 ? to : Value();
    const int64_t step = choices.among({1, 2, 1, 3});
    if (isAffine) {
      const AffineMap map = b.getSymbolIdentityMap();
      auto op = make<affine::AffineForOp>(from, map, to, map, step, initial);
      fill<affine::AffineYieldOp>(op.getBody(), types, known);
      return keep(op.getResults());
    }
    if (form == 2)
      return whileLoop(from, to, kernel.constant(type, step), initial);
    auto op = make<scf::ForOp>(from, to, kernel.constant(type, step), initial);
    op.setUnsignedCmp(isUnsigned);
    fill(op.getBody(), types, known);
    keep(op.getResults());
  }

  void whileLoop(Value from, Value to, Value step, SmallVector<Value> initial) {
    initial.insert(initial.begin(), from);
    const auto types = llvm::to_vector(ValueRange(initial).getTypes());
    auto op = make<scf::WhileOp>(types, initial, nullptr, nullptr);
    kernel.inside(op.getBeforeBody(), [&] {
      SmallVector<Value> passed(op.getBeforeArguments());
      keep(passed);
      const Value more = derive<arith::CmpIOp>(Predicate::slt, passed[0], to);
      if (choices.oneIn(3)) {
        statements(0, 1);
        passed.back() = operand(types.back(), Sure);
      }
      make<scf::ConditionOp>(more, passed);
    });
    fill(op.getAfterBody(), ArrayRef(types).drop_front());
    const OpBuilder::InsertionGuard guard(b);
    b.setInsertionPoint(op.getYieldOp());
    op.getYieldOp()->insertOperands(
        0, apply<arith::AddIOp>({op.getAfterArguments()[0], step}));
    keep(op.getResults());
  }

  void statements(unsigned least, unsigned most) {
    static constexpr std::array kKinds{
        &N::compute,      &N::shift,       &N::divide,        &N::convert,
        &N::compare,      &N::select,      &N::computeWidely, &N::applyMap,
        &N::changeBasis,  &N::branch,      &N::switchOnIndex, &N::loop,
        &N::computeFloat, &N::convertFloat};
    const unsigned whole = !hasFloats, real = hasFloats,
                   nest = kernel.mayNest() && budget > 0;
    for (int64_t count = choices.between(least, most); count > 0; --count) {
      budget -= budget > 0;
      (this->*kKinds[kernel.swarm.pick(
                  choices, {1 + (9 * whole), 3 * whole, 6 * whole, 6 * whole, 4,
                            3, 2 * whole, 4 * whole, 2 * whole,
                            (1 + (2 * whole)) * nest, whole * nest,
                            (1 + (4 * whole)) * nest, 16 * real, 8 * real})])();
    }
  }

  bool hasFloats;
  /// After this many statements, none nests.
  unsigned budget = 10;
  DenseSet<Value> maybePoison;
  /// What the enclosing branches and loops have shown to be positive.
  SmallVector<Value> positives;
};

} // namespace

void emitIntegerKernel(KernelBuilder &kernel) {
  NumberGenerator(kernel, false).run();
}
void emitFloatKernel(KernelBuilder &kernel) {
  NumberGenerator(kernel, true).run();
}

} // namespace memproof::fuzz
