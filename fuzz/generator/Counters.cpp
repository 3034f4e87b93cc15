// Loops whose counters are narrow or unsigned, and lie near the ends of their
// types or where the sign changes. They carry values that start as constants,
// and the function may return between them. No counter wraps.
#include "fuzz/generator/KernelBuilder.h"
#include "fuzz/generator/Kernels.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace memproof::fuzz {

namespace {

using Predicate = arith::CmpIPredicate;

class CounterGenerator : Emitter {
public:
  explicit CounterGenerator(KernelBuilder &kernel) : Emitter(kernel) {}

  void run() {
    b.getContext()->loadDialect<cf::ControlFlowDialect>();
    width = choices.among({8, 4, 32, 64});
    type = width == 64 ? Type(b.getIndexType()) : b.getIntegerType(width);
    kernel.beginFunction({type, type, b.getI32Type()});
    Value total = kernel.function().getArgument(2);
    for (int64_t loops = choices.between(1, 2); loops > 0; --loops) {
      total = loop(total);
      if (choices.oneIn(3))
        mayReturn(total);
    }
    kernel.endFunction(total);
  }

private:
  struct Range {
    Value lower, upper, step;
    bool isUnsigned = false;
    /// Bounds and other constants lie a little above this.
    APInt base;
  };
  /// What a loop carries: a hash of all that has happened, and two variables.
  using State = SmallVector<Value, 3>;

  Value number(const APInt &value) {
    return kernel.constant(type, value.getSExtValue());
  }
  Value word(int64_t value) { return kernel.constant(b.getI32Type(), value); }

  /// Up to `most` above `base`. `most` is one less than a power of two.
  Value above(const APInt &base, unsigned argument, int64_t most) {
    if (!choices.oneIn(3))
      return number(base + choices.below(most + 1));
    const Value offset = make<arith::AndIOp>(
        kernel.function().getArgument(argument), kernel.constant(type, most));
    return make<arith::AddIOp>(offset, number(base));
  }

  Range anyRange() {
    // Of a bound above its base, and of a step.
    constexpr int64_t kMostAbove = 7, kLongestStep = 3;
    Range range;
    range.isUnsigned = choices.oneIn(2);
    const APInt least = range.isUnsigned ? APInt::getZero(width)
                                         : APInt::getSignedMinValue(width),
                quarter = APInt::getOneBitSet(width, width - 2);
    if (choices.oneIn(5)) {
      range.base = least;
      range.lower = number(least);
      range.upper = number(least + quarter * choices.between(1, 3));
      range.step = number(quarter);
      return range;
    }
    range.base = choices.among({least + quarter * 2 - 4, least,
                                least - 1 - (kMostAbove + kLongestStep)});
    range.lower = above(range.base, 0, 3);
    range.upper = above(range.base, 1, kMostAbove);
    range.step = kernel.constant(type, choices.between(1, kLongestStep));
    return range;
  }

  Value widen(Value value) {
    const Type i32 = b.getI32Type();
    if (type.isIndex())
      return make<arith::IndexCastOp>(i32, value);
    if (type == i32)
      return value;
    return choices.oneIn(2) ? Value(make<arith::ExtUIOp>(i32, value))
                            : make<arith::ExtSIOp>(i32, value);
  }

  Value mix(Value total, Value value) {
    return make<arith::AddIOp>(make<arith::MulIOp>(total, word(3)), value);
  }

  /// Something that a trip computes from its counter.
  Value useOf(Value counter, const Range &range) {
    const Value other =
        choices.oneIn(2) ? range.upper : above(range.base, 0, 7);
    switch (choices.below(6)) {
    case 0:
      return widen(counter);
    case 1:
      return widen(make<arith::AddIOp>(counter, other));
    case 2:
      return widen(make<arith::MulIOp>(counter, range.step));
    case 3:
      return widen(make<arith::MinSIOp>(make<arith::SubIOp>(other, counter),
                                        range.step));
    case 4:
      return widen(make<arith::RemUIOp>(counter, range.step));
    default:
      const auto predicate = static_cast<Predicate>(
          choices.below(arith::getMaxEnumValForCmpIPredicate() + 1));
      return make<arith::ExtUIOp>(
          b.getI32Type(), make<arith::CmpIOp>(predicate, counter, other));
    }
  }

  State trip(Value counter, const Range &range, ValueRange old) {
    Value total = mix(old[0], useOf(counter, range));
    if (choices.oneIn(2))
      total = mix(total, old[1]);
    if (kernel.depth() == 1 && choices.oneIn(5))
      total = loop(total);
    State next{total};
    for (const size_t own : {1, 2})
      next.push_back(choices.oneIn(4)
                         ? make<arith::AddIOp>(old[own], word(choices.below(2)))
                         : choices.among({old[own], old[3 - own], word(0),
                                          word(1), total}));
    return next;
  }

  ValueRange countedLoop(const Range &range, const State &first) {
    auto op = make<scf::ForOp>(range.lower, range.upper, range.step, first);
    op.setUnsignedCmp(range.isUnsigned);
    kernel.inside(op.getBody(), [&] {
      make<scf::YieldOp>(
          trip(op.getInductionVar(), range, op.getRegionIterArgs()));
    });
    return op.getResults();
  }

  /// It gives its counter too, last.
  ValueRange whileLoop(const Range &range, State first) {
    first.push_back(range.lower);
    auto op = make<scf::WhileOp>(ValueRange(first).getTypes(), first, nullptr,
                                 nullptr);
    kernel.inside(op.getBeforeBody(), [&] {
      const ValueRange state = op.getBeforeArguments();
      make<scf::ConditionOp>(make<arith::CmpIOp>(range.isUnsigned
                                                     ? Predicate::ult
                                                     : Predicate::slt,
                                                 state.back(), range.upper),
                             state);
    });
    kernel.inside(op.getAfterBody(), [&] {
      const ValueRange state = op.getAfterArguments();
      State next = trip(state.back(), range, state);
      next.push_back(make<arith::AddIOp>(state.back(), range.step));
      make<scf::YieldOp>(next);
    });
    return op.getResults();
  }

  Value loop(Value total) {
    const Range range = anyRange();
    const State first{total, word(choices.below(2)), word(choices.below(2))};
    const ValueRange last =
        choices.oneIn(4) ? whileLoop(range, first) : countedLoop(range, first);
    total = last[0];
    for (const auto [position, value] : llvm::enumerate(last.drop_front()))
      if (choices.oneIn(2))
        total = mix(total, position == 2 ? widen(value) : value);
    return total;
  }

  void mayReturn(Value total) {
    Region &body = kernel.function().getBody();
    Block &leave = body.emplaceBlock(), &stay = body.emplaceBlock();
    make<cf::CondBranchOp>(
        make<arith::CmpIOp>(Predicate::slt, total, word(choices.below(4))),
        &leave, &stay);
    b.setInsertionPointToStart(&leave);
    make<func::ReturnOp>(choices.oneIn(2) ? word(choices.below(2)) : total);
    b.setInsertionPointToStart(&stay);
  }

  unsigned width = 0;
  Type type;
};

} // namespace

void emitCounterKernel(KernelBuilder &kernel) {
  CounterGenerator(kernel).run();
}

} // namespace memproof::fuzz
