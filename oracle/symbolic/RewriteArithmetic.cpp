#include "oracle/symbolic/Logic.h"
#include "oracle/symbolic/Rewriter.h"

using namespace memproof::oracle;

Rewritten Rewriter::rewrite() {
  switch (operation.op) {
  case Op::Add:
    return add();
  case Op::Sub:
    return subtract();
  case Op::Mul:
    return multiply();
  case Op::UDiv:
  case Op::SDiv:
  case Op::URem:
  case Op::SRem:
    return divide();
  case Op::Shl:
  case Op::LShr:
  case Op::AShr:
    return shift();
  case Op::And:
    return width == 1 ? Logic(t).conjoin(a, b) : bitwise();
  case Op::Or:
    if (width == 1)
      return {Rule::OrAsAnd, t.negate(t.both(t.negate(a), t.negate(b)))};
    return bitwise();
  case Op::Xor:
    return bitwise();
  case Op::SMin:
  case Op::SMax:
  case Op::UMin:
  case Op::UMax:
    return extremum();
  case Op::Eq:
    return equal();
  case Op::Ult:
    return below();
  case Op::Slt:
    return less();
  case Op::SAddOverflows:
  case Op::SSubOverflows:
  case Op::SMulOverflows:
  case Op::UMulOverflows:
    return overflows();
  case Op::ZExt:
  case Op::SExt:
    return extend();
  case Op::Extract:
    return extract();
  case Op::Concat:
    return concat();
  case Op::Ite:
    return Logic(t).choose(a, b, c);
  default:
    return {};
  }
}

std::optional<Rewriter::WithConstant> Rewriter::match(Term term, Op op) const {
  if (!t.is(term, op))
    return std::nullopt;
  const Terms::Operands &operands = t.node(term).operands;
  if (const std::optional<uint64_t> value = t.known(operands[1]))
    return WithConstant{operands[0], *value};
  return std::nullopt;
}

// Sums keep their constant outermost, where Terms::split looks for it.
Rewritten Rewriter::add() {
  if (constantB == 0)
    return {Rule::Identity, a};
  const auto x = match(a, Op::Add), y = match(b, Op::Add);
  if (x && constantB)
    return {Rule::MergeConstants,
            make(Op::Add, x->rest, x->value + *constantB)};
  if (x)
    return {Rule::HoistConstant,
            make(Op::Add, make(Op::Add, x->rest, b), x->value)};
  if (y)
    return {Rule::HoistConstant,
            make(Op::Add, make(Op::Add, a, y->rest), y->value)};
  return {};
}

Rewritten Rewriter::subtract() {
  if (a == b)
    return {Rule::SameOperands, constant(0)};
  if (constantB)
    return {Rule::SubtractConstant, make(Op::Add, a, -*constantB)};
  if (const auto x = match(a, Op::Add))
    return {Rule::HoistConstant,
            make(Op::Add, make(Op::Sub, x->rest, b), x->value)};
  if (const auto y = match(b, Op::Add))
    return {Rule::HoistConstant,
            make(Op::Add, make(Op::Sub, a, y->rest), -y->value)};
  if (t.known(a).value_or(0) != 0)
    return {Rule::HoistConstant,
            make(Op::Add, make(Op::Sub, constant(0), b), a)};
  if (t.is(a, Op::Add)) {
    const auto [x, y, unused] = t.node(a).operands;
    if (x == b || y == b)
      return {Rule::CancelSum, x == b ? y : x};
  }
  return {};
}

Rewritten Rewriter::multiply() {
  if (!constantB)
    return {};
  if (*constantB == 0)
    return {Rule::Absorb, b};
  if (*constantB == 1)
    return {Rule::Identity, a};
  if (const auto x = match(a, Op::Mul))
    return {Rule::MergeConstants,
            make(Op::Mul, x->rest, x->value * *constantB)};
  if (const auto x = match(a, Op::Add))
    return {Rule::DistributeConstant,
            make(Op::Add, make(Op::Mul, x->rest, b), x->value * *constantB)};
  return {};
}

Rewritten Rewriter::divide() {
  const Op op = operation.op;
  const bool isQuotient = op == Op::UDiv || op == Op::SDiv;
  if (op == Op::SDiv || op == Op::SRem) {
    if (constantB == 1 && width > 1)
      return isQuotient ? Rewritten{Rule::Identity, a}
                        : Rewritten{Rule::Absorb, constant(0)};
    if (areNonNegative())
      return {Rule::SameSign, make(isQuotient ? Op::UDiv : Op::URem, a, b)};
    return {};
  }
  if (areNonNegative() && t.facts(a).high < t.facts(b).low)
    return {Rule::SmallDividend, isQuotient ? constant(0) : a};
  if (constantB && llvm::isPowerOf2_64(*constantB))
    return {Rule::PowerOfTwo, isQuotient
                                  ? make(Op::LShr, a, llvm::Log2_64(*constantB))
                                  : make(Op::And, a, *constantB - 1)};
  return {};
}

Rewritten Rewriter::shift() {
  if (constantB == 0)
    return {Rule::Identity, a};
  if (operation.op == Op::Shl && constantB && *constantB < width)
    return {Rule::ShiftToProduct, make(Op::Mul, a, uint64_t{1} << *constantB)};
  if (operation.op == Op::AShr && t.facts(a).isNonNegative())
    return {Rule::SameSign, make(Op::LShr, a, b)};
  return {};
}

Rewritten Rewriter::bitwise() {
  const Op op = operation.op;
  if (a == b)
    return {Rule::SameOperands, op == Op::Xor ? constant(0) : a};
  if (!constantB)
    return {};
  const uint64_t mask = *constantB, ones = maskOf(width);
  if (mask == (op == Op::And ? ones : 0))
    return {Rule::Identity, a};
  if (op != Op::Xor && mask == (op == Op::And ? 0 : ones))
    return {Rule::Absorb, b};
  if (const auto x = match(a, op))
    return {Rule::MergeConstants, make(op, x->rest, make(op, b, x->value))};
  if (op != Op::And)
    return {};

  const Facts facts = t.facts(a);
  if (llvm::isMask_64(mask) && facts.isNonNegative() &&
      static_cast<uint64_t>(facts.high) <= mask)
    return {Rule::MaskKnownBits, a};
  const auto sum = match(a, Op::Add).value_or(WithConstant{a, 0});
  if (llvm::bit_width(mask) <= t.facts(sum.rest).trailingZeros)
    return {Rule::MaskKnownBits, constant(sum.value & mask)};
  return {};
}

Rewritten Rewriter::extremum() {
  const Op op = operation.op;
  if (a == b)
    return {Rule::SameOperands, a};
  if (op == Op::UMin || op == Op::UMax) {
    if (areNonNegative())
      return {Rule::SameSign, make(op == Op::UMin ? Op::SMin : Op::SMax, a, b)};
    return {};
  }
  const Facts x = t.facts(a), y = t.facts(b);
  if (x.high <= y.low)
    return {Rule::OrderedOperands, op == Op::SMin ? a : b};
  if (y.high <= x.low)
    return {Rule::OrderedOperands, op == Op::SMin ? b : a};
  return {};
}

Rewritten Rewriter::extend() {
  const unsigned to = operation.width;
  if (operation.op == Op::SExt && t.facts(a).isNonNegative())
    return {Rule::SameSign, t.resize(a, width, to)};
  if (t.is(a, operation.op)) {
    const Term inner = t.node(a).operands[0];
    return {Rule::NestedCast, t.resize(inner, inner.width(), to, operation.op)};
  }
  return {};
}

Rewritten Rewriter::extract() {
  const unsigned to = operation.width, low = operation.detail;
  if (to == width)
    return {Rule::Identity, a};
  const TermNode &node = t.node(a);
  const Term inner = node.operands[0];
  auto from = [&](unsigned bit) {
    return t.apply(Operation::cast(Op::Extract, inner.width(), to, bit), inner,
                   {}, {});
  };
  if (node.op() == Op::Extract)
    return {Rule::NestedCast, from(node.operation.detail + low)};
  if (node.op() != Op::ZExt && node.op() != Op::SExt && node.op() != Op::Concat)
    return {};
  if (low + to <= inner.width())
    return {Rule::ExtractExtension, from(low)};
  if (low == 0 && node.op() != Op::Concat)
    return {Rule::ExtractExtension,
            t.resize(inner, inner.width(), to, node.op())};
  return {};
}

Rewritten Rewriter::concat() {
  if (!t.is(a, Op::Extract) || !t.is(b, Op::Extract))
    return {};
  const TermNode &low = t.node(a), &high = t.node(b);
  const Term whole = low.operands[0];
  if (high.operands[0] != whole ||
      high.operation.detail != low.operation.detail + width)
    return {};
  return {Rule::JoinExtracts,
          t.apply(Operation::cast(Op::Extract, whole.width(), operation.width,
                                  low.operation.detail),
                  whole, {}, {})};
}
