// When an index is known not to wrap around.
//
// An index must not wrap around. The loop's bounds can show that it does not,
// and so can an access without an extent that runs in every iteration, if it
// would be out of bounds first. MLIR does not say whether an induction variable
// may wrap, so a narrow one is assumed to, unless its step is a power of two:
// such a loop would never end.
#include "passes/analysis/Progression.h"

#include "passes/analysis/Ranges.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace memproof;
using llvm::ConstantRange;

/// If a congruence holds modulo 2^`bits`, its multiple holds modulo this power.
static unsigned bitsOfMultiple(unsigned bits, uint64_t factor) {
  return std::min<unsigned>(bits + llvm::countr_zero(factor), 64);
}

namespace {

/// Replaces the terms that change in a loop by their definitions, as far as a
/// budget goes.
class Reader {
public:
  Reader(scf::ForOp loop, IndexFacts &facts) : loop(loop), facts(facts) {}

  Progression read(const Congruence &value);

private:
  Progression read(Value term);
  bool isInvariant(Value value, unsigned depth = 0);

  scf::ForOp loop;
  IndexFacts &facts;
  unsigned budget = 32;
};

} // namespace

/// The lanes of a tile differ, so it never is.
bool Reader::isInvariant(Value value, unsigned depth) {
  constexpr unsigned kDeepest = 4;
  if (!value.getType().isIntOrIndex())
    return false;
  if (loop.isDefinedOutsideOfLoop(value))
    return true;
  Operation *op = value.getDefiningOp();
  return op && depth < kDeepest &&
         isa_and_nonnull<arith::ArithDialect>(op->getDialect()) &&
         llvm::all_of(
             op->getOperands(),
             [&](Value operand) { return isInvariant(operand, depth + 1); });
}

Progression Reader::read(Value term) {
  if (term == loop.getInductionVar())
    return {1, {}, justIndex(0)};
  if (isInvariant(term))
    return {0, {0, {{term, 1}}}, justIndex(0)};
  if (budget > 0) {
    --budget;
    if (const std::optional<Congruence> definition = facts.definitionOf(term))
      if (Progression own = read(*definition);
          !own.isJustBounded() && !own.rest.isFullSet())
        return own;
  }
  return {0, {}, facts.rangeOf(term).sextOrTrunc(64)};
}

Progression Reader::read(const Congruence &value) {
  Progression total{0, {}, justIndex(value.sum.constant), value.bits};
  for (auto [term, times] : value.sum.terms) {
    const Progression own = read(term);
    total.factor += own.factor * times;
    total.invariant.add(own.invariant, times);
    total.rest = total.rest.add(own.rest.multiply(justIndex(times)));
    total.bits = std::min(total.bits, bitsOfMultiple(own.bits, times));
  }
  return total;
}

Progression Progression::of(const Cells::Span &index, scf::ForOp loop,
                            IndexFacts &facts) {
  Progression progression = Reader(loop, facts).read(Congruence{index.first});
  progression.rest = progression.rest.add(index.lanes);
  return progression;
}

Progression Progression::hull(const Progression &other) const {
  if (factor != other.factor || invariant != other.invariant)
    return {};
  return {factor, invariant, rest.unionWith(other.rest),
          std::min(bits, other.bits)};
}

/// The distance between the ends of `range`.
static uint64_t widthOf(const ConstantRange &range) {
  return (range.getUpper() - range.getLower() - 1).getZExtValue();
}

static uint64_t magnitudeOf(uint64_t factor) {
  return llvm::AbsoluteValue(static_cast<int64_t>(factor));
}

/// A step that is not positive is undefined.
static uint64_t positive(const APInt &step) {
  return std::max<int64_t>(step.getSExtValue(), 1);
}

bool Progression::advances(scf::ForOp loop, IndexFacts &facts) const {
  const ConstantRange step = facts.rangeOf(Value(loop.getStep()));
  return !loop.getUnsignedCmp() && step.getBitWidth() <= 64 &&
         llvm::SaturatingMultiply(magnitudeOf(factor),
                                  positive(step.getSignedMin())) >
             widthOf(rest);
}

bool Progression::mayWrapAround(scf::ForOp loop, IndexFacts &facts,
                                std::optional<uint64_t> limit) const {
  // How far apart two values can be whose counters are `distance` apart.
  auto reach = [&](uint64_t distance) {
    return llvm::SaturatingMultiplyAdd(magnitudeOf(factor), distance,
                                       widthOf(rest));
  };
  const ConstantRange step = facts.rangeOf(Value(loop.getStep()));
  unsigned modulus = bits;
  if (const SmallVector<Induction> counter = facts.inductionsOf(loop);
      counter.empty())
    // The counter itself may wrap around.
    modulus = std::min(bits, bitsOfMultiple(step.getBitWidth(), factor));
  else if (counter[0].last < counter[0].first ||
           reach(static_cast<uint64_t>(counter[0].last) - counter[0].first) <
               llvm::maxUIntN(modulus))
    return false;
  // To get around, it would have to jump over all that lies beyond the limit.
  return !limit ||
         llvm::SaturatingAdd(*limit, reach(positive(step.getSignedMax()))) >=
             llvm::maxUIntN(modulus);
}
