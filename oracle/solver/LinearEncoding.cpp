#include "oracle/solver/LinearEncoding.h"

#include "llvm/ADT/StringExtras.h"

using namespace memproof::oracle;

template <typename Map, typename Compute>
static auto memoized(Map &map, Term term, Compute compute) {
  if (const auto found = map.find(term.raw()); found != map.end())
    return found->second;
  return map.emplace(term.raw(), compute()).first->second;
}

static llvm::ArrayRef<Term> operandsOf(const TermNode &node) {
  return llvm::ArrayRef(node.operands).take_front(arityOf(node.operation));
}

static Wide floorDivide(Wide value, Wide divisor) {
  return (value / divisor) - (value % divisor < 0);
}

bool LinearEncoding::isFromMemory(Term term) {
  if (!term.isNode() || term.width() == 1)
    return false;
  if (const auto found = fromMemory.find(term); found != fromMemory.end())
    return found->second;
  const TermNode &node = t.node(term);
  const bool result =
      node.op() == Op::Variable
          ? term.id() >= firstRead
          : isFloatOp(node.op()) ||
                llvm::any_of(operandsOf(node), [&](Term operand) {
                  return isFromMemory(operand);
                });
  return fromMemory[term] = result;
}

/// What is known to be small may well be an index.
bool LinearEncoding::isData(Term term) {
  const Facts facts = t.facts(term), none = noFacts(term.width());
  return (facts.low <= none.low / 2 || facts.high > none.high / 2) &&
         isFromMemory(term);
}

bool LinearEncoding::hasDataOperand(const TermNode &node) {
  return llvm::any_of(operandsOf(node),
                      [&](Term operand) { return isData(operand); });
}

z3::expr LinearEncoding::data(Term term) {
  isAbstract = true;
  return memoized(datas, term, [&] {
    if (t.is(term, Op::Ite)) {
      const auto [test, a, b] = t.node(term).operands;
      return z3::ite(condition(test), data(a), data(b));
    }
    if (!isFromMemory(term))
      return z.function("data", z.int_sort(), dataSort)(number(term).value);
    const TermNode &node = t.node(term);
    if (node.op() == Op::Variable)
      return z.constant(nameOf(node).c_str(), dataSort);
    return uninterpreted(node, dataSort,
                         [&](Term operand) { return data(operand); });
  });
}

z3::expr LinearEncoding::condition(Term term) {
  if (!term.isNode())
    return z.bool_val(term.smallValue() != 0);
  return memoized(conditions, term, [&] { return encodeCondition(term); });
}

z3::expr LinearEncoding::encodeCondition(Term term) {
  const TermNode &node = t.node(term);
  const auto [a, b, c] = node.operands;
  switch (node.op()) {
  case Op::Variable:
    return z.bool_const(nameOf(node).c_str());
  case Op::Ite:
    return z3::ite(condition(a), condition(b), condition(c));
  case Op::And:
    return condition(a) && condition(b);
  case Op::Or:
    return condition(a) || condition(b);
  case Op::Xor:
    return t.known(b) == 1 ? !condition(a) : condition(a) != condition(b);
  case Op::Eq:
    return hasDataOperand(node) ? data(a) == data(b)
                                : number(a).value == number(b).value;
  case Op::Slt:
    return number(a).value < number(b).value;
  case Op::Ult: {
    const Number x = number(a), y = number(b);
    if (y.low >= 0)
      return x.value >= 0 && x.value < y.value;
    return unsignedNumber(a).value < unsignedNumber(b).value;
  }
  default:
    break;
  }
  if (!hasDataOperand(node)) {
    if (node.op() == Op::SAddOverflows || node.op() == Op::SSubOverflows ||
        (node.op() == Op::SMulOverflows && t.known(b))) {
      Op op = node.op() == Op::SAddOverflows ? Op::Add : Op::Sub;
      op = node.op() == Op::SMulOverflows ? Op::Mul : op;
      const z3::expr value = exact(op, number(a), number(b)).value;
      const Facts range = noFacts(a.width());
      return value < numeral(range.low) || value > numeral(range.high);
    }
    if (const std::optional<uint64_t> factor = t.known(b);
        factor && node.op() == Op::UMulOverflows)
      return unsignedNumber(a).value * numeral(*factor) >
             numeral(maskOf(a.width()));
    if (const std::optional<Number> value = linear(node))
      return wrap(*value, 1).value != 0;
  }
  isAbstract = true;
  return uninterpreted(node, z.bool_sort(),
                       [&](Term operand) { return data(operand); });
}

z3::expr LinearEncoding::numeral(Wide value) {
  if (fitsSigned(value, 64))
    return z.int_val(static_cast<int64_t>(value));
  const llvm::APInt bits(
      128, {static_cast<uint64_t>(value), static_cast<uint64_t>(value >> 64)});
  return z.int_val(llvm::toString(bits, 10, /*Signed=*/true).c_str());
}

LinearEncoding::Number LinearEncoding::bounded(const z3::expr &value, Wide low,
                                               Wide high) {
  axioms.push_back(value >= numeral(low) && value <= numeral(high));
  return {value, low, high};
}

/// Of signed words. A product must have a constant second.
LinearEncoding::Number LinearEncoding::exact(Op op, const Number &a,
                                             const Number &b) {
  if (op == Op::Add)
    return {a.value + b.value, a.low + b.low, a.high + b.high};
  if (op == Op::Sub)
    return {a.value - b.value, a.low - b.high, a.high - b.low};
  const auto [low, high] = std::minmax({a.low * b.low, a.high * b.low});
  return {b.value * a.value, low, high};
}

/// Rounded down, by a positive divisor.
LinearEncoding::Number LinearEncoding::quotient(const Number &a, Wide divisor) {
  return {divisor == 1 ? a.value : a.value / numeral(divisor),
          floorDivide(a.low, divisor), floorDivide(a.high, divisor)};
}

LinearEncoding::Number LinearEncoding::remainder(const Number &a,
                                                 Wide divisor) {
  return {z3::mod(a.value, numeral(divisor)), 0, divisor - 1};
}

LinearEncoding::Number LinearEncoding::wrap(const Number &a, unsigned width) {
  const Wide half = Wide{1} << (width - 1);
  if (a.low >= -half && a.high < half)
    return a;
  z3::expr value = a.value;
  if (a.low < -3 * half || a.high >= 3 * half)
    return {z3::mod(value + numeral(half), numeral(2 * half)) - numeral(half),
            -half, half - 1};
  if (a.low < -half)
    value =
        z3::ite(a.value < numeral(-half), a.value + numeral(2 * half), value);
  if (a.high >= half)
    value =
        z3::ite(a.value >= numeral(half), a.value - numeral(2 * half), value);
  return {value, -half, half - 1};
}

LinearEncoding::Number LinearEncoding::unsignedNumber(Term term) {
  Number a = number(term);
  if (a.low >= 0)
    return a;
  const Wide count = Wide{1} << term.width();
  return {z3::ite(a.value < 0, a.value + numeral(count), a.value), 0,
          count - 1};
}

LinearEncoding::Number LinearEncoding::number(Term term) {
  if (const std::optional<uint64_t> bits = t.known(term)) {
    const int64_t value = asSigned(*bits, term.width());
    return {z.int_val(value), value, value};
  }
  return memoized(numbers, term, [&] { return encodeNumber(term); });
}

LinearEncoding::Number LinearEncoding::encodeNumber(Term term) {
  if (term.width() == 1)
    return {z3::ite(condition(term), z.int_val(-1), z.int_val(0)), -1, 0};
  const TermNode &node = t.node(term);
  const Facts facts = t.facts(term);
  const bool isExtension = node.op() == Op::ZExt || node.op() == Op::SExt;
  if (node.op() == Op::Variable && !isData(term))
    return bounded(z.int_const(nameOf(node).c_str()), facts.low, facts.high);
  if (!isData(term) && (isExtension || !hasDataOperand(node)))
    if (const std::optional<Number> value = linear(node)) {
      const Number word = wrap(*value, term.width());
      return {word.value, std::max<Wide>(word.low, facts.low),
              std::min<Wide>(word.high, facts.high)};
    }
  isAbstract = true;
  const z3::expr value =
      isFromMemory(term)
          ? z.function("number", dataSort, z.int_sort())(data(term))
          : uninterpreted(node, z.int_sort(),
                          [&](Term operand) { return number(operand).value; });
  if (node.op() == Op::Mul && term.width() == kIndexWidth) {
    tabulate(value, node.operands[0], node.operands[1]);
    tabulate(value, node.operands[1], node.operands[0]);
  }
  return bounded(value, facts.low, facts.high);
}

/// Says what a product is where `a` is small, as an index times a stride is.
void LinearEncoding::tabulate(const z3::expr &product, Term a, Term b) {
  constexpr Wide kLeast = -1, kMost = 8;
  const Number x = number(a), y = number(b);
  for (Wide factor = std::max(x.low, kLeast); factor <= std::min(x.high, kMost);
       ++factor) {
    const Number multiple =
        exact(Op::Mul, y, {numeral(factor), factor, factor});
    if (fitsSigned(multiple.low, kIndexWidth) &&
        fitsSigned(multiple.high, kIndexWidth))
      axioms.push_back(
          z3::implies(x.value == numeral(factor), product == multiple.value));
  }
}

/// An integer with the right low bits, if arithmetic can say that.
std::optional<LinearEncoding::Number>
LinearEncoding::linear(const TermNode &node) {
  const auto [a, b, c] = node.operands;
  auto choice = [](const z3::expr &test, const Number &x, const Number &y) {
    return Number{z3::ite(test, x.value, y.value), std::min(x.low, y.low),
                  std::max(x.high, y.high)};
  };
  switch (node.op()) {
  case Op::Ite:
    return choice(condition(a), number(b), number(c));
  case Op::Add:
  case Op::Sub:
    return exact(node.op(), number(a), number(b));
  case Op::SMin:
  case Op::SMax:
    return choice((number(a).value < number(b).value) ==
                      z.bool_val(node.op() == Op::SMin),
                  number(a), number(b));
  case Op::UMin:
  case Op::UMax:
    return choice((unsignedNumber(a).value < unsignedNumber(b).value) ==
                      z.bool_val(node.op() == Op::UMin),
                  number(a), number(b));
  case Op::SExt:
    return number(a);
  case Op::ZExt:
    return unsignedNumber(a);
  case Op::Extract:
    return quotient(number(a), Wide{1} << node.operation.detail);
  default:
    break;
  }
  const std::optional<uint64_t> bits = b ? t.known(b) : std::nullopt;
  return bits ? byConstant(node, *bits) : std::nullopt;
}

std::optional<LinearEncoding::Number>
LinearEncoding::byConstant(const TermNode &node, uint64_t bits) {
  const Op op = node.op();
  const Term a = node.operands[0];
  const unsigned width = a.width();
  if (op == Op::Mul) {
    // A product that wraps often, as in a hash, is no job for integers.
    constexpr unsigned kMostWrapBits = 10;
    Number product = exact(op, number(a), number(node.operands[1]));
    if (std::max(-product.low, product.high) >> (width + kMostWrapBits) != 0)
      return std::nullopt;
    return product;
  }
  if ((op == Op::LShr || op == Op::AShr) && bits < width)
    return quotient(op == Op::LShr ? unsignedNumber(a) : number(a),
                    Wide{1} << bits);
  if (op == Op::And && llvm::isMask_64(bits))
    return remainder(number(a), Wide{bits} + 1);
  if (const uint64_t cleared = ~bits & maskOf(width);
      op == Op::And && llvm::isMask_64(cleared))
    return exact(Op::Sub, number(a), remainder(number(a), Wide{cleared} + 1));
  if (op == Op::UDiv && bits != 0)
    return quotient(unsignedNumber(a), bits);
  if (op == Op::URem && bits != 0)
    return remainder(unsignedNumber(a), bits);
  if ((op != Op::SDiv && op != Op::SRem) || asSigned(bits, width) <= 0)
    return std::nullopt;
  const Number x = number(a), rest = remainder(x, bits),
               down = quotient(x, bits);
  const z3::expr roundsUp = x.value < 0 && rest.value != 0;
  if (op == Op::SDiv)
    return Number{z3::ite(roundsUp, down.value + 1, down.value), down.low,
                  down.high + (x.low < 0 && bits > 1)};
  return Number{z3::ite(roundsUp, rest.value - numeral(bits), rest.value),
                -rest.high, rest.high};
}

uint64_t LinearEncoding::valueIn(const z3::model &model, Term variable) {
  // What the condition does not mention is unconstrained, and comes out as 0.
  int64_t value = 0;
  model.eval(number(variable).value, /*model_completion=*/true)
      .is_numeral_i64(value);
  return value & maskOf(variable.width());
}
