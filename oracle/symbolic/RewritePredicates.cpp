// Comparisons with a constant end up as `constant < term` or its negation
// wherever they can, so that Logic sees which of them imply which.
#include "oracle/symbolic/Rewriter.h"

using namespace memproof::oracle;

/// A comparison of a constant with a choice between constants.
Rewritten Rewriter::compareChoice() {
  const bool isOnLeft = t.known(b).has_value();
  const Term choice = isOnLeft ? a : b, other = isOnLeft ? b : a;
  if (!t.known(other) || !t.is(choice, Op::Ite))
    return {};
  const auto [condition, x, y] = t.node(choice).operands;
  if (!t.known(x) || !t.known(y))
    return {};
  auto compare = [&](Term arm) {
    return isOnLeft ? make(operation.op, arm, other)
                    : make(operation.op, other, arm);
  };
  return {Rule::CompareChoice, t.choose(condition, compare(x), compare(y))};
}

/// Whether both sides reduce the same values, in whatever tree. Solvers are
/// lost on a tree reduction of a dozen values against the serial one.
bool Rewriter::isRegrouping() const {
  constexpr size_t kMostLeaves = 1 << 14;
  if (!a.isNode() || !t.is(b, t.node(a).op()))
    return false;
  const Operation outer = t.node(a).operation;
  const std::optional<uint64_t> identity = identityOf(outer.op, width);
  if (!identity)
    return false;
  using Leaves = std::pair<std::vector<Term>, uint64_t>;
  auto leavesOf = [&](Term root) -> std::optional<Leaves> {
    Leaves leaves{{}, *identity};
    for (llvm::SmallVector<Term> work{root}; !work.empty();) {
      const Term term = work.pop_back_val();
      if (const std::optional<uint64_t> value = t.known(term))
        leaves.second = evaluate(outer, leaves.second, *value, 0);
      else if (t.is(term, outer.op))
        work.append({t.node(term).operands[0], t.node(term).operands[1]});
      else
        leaves.first.push_back(term);
      if (leaves.first.size() > kMostLeaves)
        return std::nullopt;
    }
    llvm::sort(leaves.first);
    return leaves;
  };
  const std::optional<Leaves> left = leavesOf(a);
  return left && left == leavesOf(b);
}

Rewritten Rewriter::equal() {
  if (a == b)
    return {Rule::SameOperands, t.truth(true)};
  if (width == 1)
    return {Rule::EqualBits, t.negate(make(Op::Xor, a, b))};
  if (isRegrouping())
    return {Rule::EqualRegrouped, t.truth(true)};
  const Facts x = t.facts(a), y = t.facts(b);
  if (x.high < y.low || y.high < x.low ||
      (constantB && y.trailingZeros < x.trailingZeros))
    return {Rule::EqualByFacts, t.truth(false)};
  if (const Rewritten choice = compareChoice(); choice.result)
    return choice;

  const auto left = match(a, Op::Add).value_or(WithConstant{a, 0});
  const auto right = match(b, Op::Add).value_or(WithConstant{b, 0});
  if (left.rest == right.rest)
    return {Rule::EqualShifted, t.truth(left.value == right.value)};
  if (!constantB)
    return {};
  if (left.value != 0)
    return {Rule::EqualShifted,
            make(Op::Eq, left.rest, *constantB - left.value)};
  // Both directions of one distance share their atoms.
  if (t.is(a, Op::Sub)) {
    const auto [p, q, unused] = t.node(a).operands;
    if (!t.known(p) && q < p)
      return {Rule::EqualDifference,
              make(Op::Eq, make(Op::Sub, q, p), -*constantB)};
  }
  if (y.low == 0 && x.low == 0)
    return {Rule::EqualAtEdge, t.negate(make(Op::Slt, b, a))};
  return {};
}

Rewritten Rewriter::below() {
  if (a == b)
    return {Rule::SameOperands, t.truth(false)};
  if (constantB == 0)
    return {Rule::CompareByFacts, t.truth(false)};
  if (constantB == 1)
    return {Rule::BelowOne, make(Op::Eq, a, constant(0))};
  if (areNonNegative())
    return {Rule::SameSign, make(Op::Slt, a, b)};
  const Facts x = t.facts(a), y = t.facts(b);
  if (y.isNonNegative() && x.high < 0)
    return {Rule::CompareByFacts, t.truth(false)};
  return compareChoice();
}

Rewritten Rewriter::less() {
  if (a == b)
    return {Rule::SameOperands, t.truth(false)};
  const Facts x = t.facts(a), y = t.facts(b);
  if (x.high < y.low || x.low >= y.high)
    return {Rule::CompareByFacts, t.truth(x.high < y.low)};
  if (constantB)
    return {Rule::ConstantOnLeft,
            t.negate(make(Op::Slt, constant(*constantB - 1), a))};
  if (!t.known(a))
    return {};
  if (const Rewritten choice = compareChoice(); choice.result)
    return choice;

  if (t.is(b, Op::SMin) || t.is(b, Op::SMax)) {
    const auto [p, q, unused] = t.node(b).operands;
    // Two unknown sides could double the work at each level.
    if (t.known(q))
      return {Rule::CompareExtremum,
              t.binary(t.is(b, Op::SMin) ? Op::And : Op::Or,
                       make(Op::Slt, a, p), make(Op::Slt, a, q), 1)};
  }
  if (const auto sum = match(b, Op::Add)) {
    const Facts rest = t.facts(sum->rest);
    const Wide shift = asSigned(sum->value, width);
    if (fitsSigned(rest.low + shift, width) &&
        fitsSigned(rest.high + shift, width) &&
        fitsSigned(x.low - shift, width))
      return {Rule::CompareShifted,
              make(Op::Slt, constant(x.low - sum->value), sum->rest)};
  }
  return {};
}

Rewritten Rewriter::overflows() {
  const Op op = operation.op;
  const Facts x = t.facts(a), y = t.facts(b);
  if (op == Op::UMulOverflows && constantB && *constantB <= 1)
    return {Rule::NoOverflow, t.truth(false)};
  if (op == Op::UMulOverflows && !areNonNegative())
    return {};
  // The extremes of all three operations lie at the corners.
  for (const Wide p : {x.low, x.high})
    for (const Wide q : {y.low, y.high}) {
      Wide exact = p * q;
      if (op == Op::SAddOverflows || op == Op::SSubOverflows)
        exact = op == Op::SAddOverflows ? p + q : p - q;
      if (!fitsSigned(exact, width))
        return {};
    }
  return {Rule::NoOverflow, t.truth(false)};
}
