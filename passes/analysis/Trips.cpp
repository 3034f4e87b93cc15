#include "passes/analysis/Trips.h"

#include "passes/analysis/IndexFacts.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace memproof;
using llvm::ConstantRange;

static CountedRange affineRange(AffineMap lower, ValueRange lowerOperands,
                                AffineMap upper, ValueRange upperOperands,
                                int64_t step, RangeOf rangeOf) {
  return {rangeOfMap(lower, lowerOperands, Extreme::Greatest, rangeOf),
          rangeOfMap(upper, upperOperands, Extreme::Least, rangeOf),
          justIndex(step)};
}

std::optional<CountedRange> CountedRange::of(Operation *loop, RangeOf rangeOf) {
  if (auto op = dyn_cast<scf::ForOp>(loop))
    return CountedRange{rangeOf(op.getLowerBound()),
                        rangeOf(op.getUpperBound()), rangeOf(op.getStep()),
                        op.getUnsignedCmp()};
  if (auto op = dyn_cast<affine::AffineForOp>(loop))
    return affineRange(op.getLowerBoundMap(), op.getLowerBoundOperands(),
                       op.getUpperBoundMap(), op.getUpperBoundOperands(),
                       op.getStepAsInt(), rangeOf);
  return std::nullopt;
}

std::optional<CountedRange> CountedRange::of(Operation *loop,
                                             IndexFacts &facts) {
  return of(loop, [&](Value bound) { return facts.rangeOf(bound); });
}

SmallVector<CountedRange, 3> CountedRange::ofParallel(Operation *loop,
                                                      RangeOf rangeOf) {
  SmallVector<CountedRange, 3> ranges;
  if (auto op = dyn_cast<affine::AffineParallelOp>(loop)) {
    for (auto [dim, step] : llvm::enumerate(op.getSteps()))
      ranges.push_back(affineRange(op.getLowerBoundMap(dim),
                                   op.getLowerBoundsOperands(),
                                   op.getUpperBoundMap(dim),
                                   op.getUpperBoundsOperands(), step, rangeOf));
    return ranges;
  }
  auto read = [&](OpFoldResult bound) {
    auto value = dyn_cast<Value>(bound);
    return value ? rangeOf(value) : justIndex(*getConstantIntValue(bound));
  };
  auto nest = cast<LoopLikeOpInterface>(loop);
  const auto lower = *nest.getLoopLowerBounds(),
             upper = *nest.getLoopUpperBounds(), steps = *nest.getLoopSteps();
  for (auto [from, to, step] : llvm::zip(lower, upper, steps))
    ranges.push_back({read(from), read(to), read(step)});
  return ranges;
}

/// Two bits wider, so that it is signed and a difference cannot wrap.
static APInt endOf(const ConstantRange &range, Extreme end, bool isUnsigned) {
  const unsigned width = range.getBitWidth() + 2;
  const bool isLeast = end == Extreme::Least;
  return isUnsigned
             ? (isLeast ? range.getUnsignedMin() : range.getUnsignedMax())
                   .zext(width)
             : (isLeast ? range.getSignedMin() : range.getSignedMax())
                   .sext(width);
}

static uint64_t tripsOf(const CountedRange &range, Extreme extreme) {
  const Extreme other =
      extreme == Extreme::Least ? Extreme::Greatest : Extreme::Least;
  const APInt distance = endOf(range.upper, extreme, range.isUnsigned) -
                         endOf(range.lower, other, range.isUnsigned);
  const APInt step =
      llvm::APIntOps::smax(endOf(range.step, other, range.isUnsigned),
                           APInt(distance.getBitWidth(), 1));
  if (!distance.isStrictlyPositive())
    return 0;
  return ((distance - 1).udiv(step) + 1).getLimitedValue();
}

uint64_t CountedRange::leastTrips() const {
  return tripsOf(*this, Extreme::Least);
}

uint64_t CountedRange::mostTrips() const {
  return tripsOf(*this, Extreme::Greatest);
}

bool CountedRange::isConstant() const {
  return lower.isSingleElement() && step.isSingleElement() &&
         endOf(step, Extreme::Least, isUnsigned).isStrictlyPositive() &&
         leastTrips() == mostTrips();
}

APInt CountedRange::counterAt(uint64_t trip) const {
  return *lower.getSingleElement() + (*step.getSingleElement() * trip);
}

ConstantRange CountedRange::counters() const {
  return ConstantRange::getNonEmpty(
      isUnsigned ? lower.getUnsignedMin() : lower.getSignedMin(),
      isUnsigned ? upper.getUnsignedMax() : upper.getSignedMax());
}
