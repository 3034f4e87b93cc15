#include "oracle/symbolic/Logic.h"

using namespace memproof::oracle;

Logic::Signed Logic::signOf(Term literal) const {
  if (t.is(literal, Op::Xor) && !t.node(literal).operands[1].isNode())
    return {t.node(literal).operands[0], false};
  return {literal, true};
}

bool Logic::isConjunction(Term term) const {
  return t.is(term, Op::And) && t.node(term).conjuncts <= kMostLiterals;
}

void Logic::flatten(Term term, Literals &literals) const {
  if (!isConjunction(term)) {
    literals.push_back(term);
    return;
  }
  flatten(t.node(term).operands[0], literals);
  flatten(t.node(term).operands[1], literals);
}

/// The value that `literal` has wherever `given` holds, if that is plain.
std::optional<bool> Logic::decides(Term given, Term literal) const {
  const auto [p, isPTrue] = signOf(given);
  const auto [q, isPositive] = signOf(literal);
  if (p == q)
    return isPTrue == isPositive;
  const TermNode &x = t.node(p), &y = t.node(q);
  if (x.operation != y.operation || !isPredicate(x.op()))
    return std::nullopt;

  if (x.op() == Op::Eq && isPTrue && x.operands[0] == y.operands[0] &&
      t.known(x.operands[1]) && t.known(y.operands[1]))
    return !isPositive;
  if ((x.op() == Op::Slt || x.op() == Op::Ult) &&
      x.operands[1] == y.operands[1]) {
    const auto first = t.known(x.operands[0]), second = t.known(y.operands[0]);
    if (first && second &&
        (evaluate(x.operation, *second, *first, 0) != 0) == isPTrue)
      return isPTrue == isPositive;
  }
  return std::nullopt;
}

std::optional<bool> Logic::decides(llvm::ArrayRef<Term> given,
                                   Term literal) const {
  for (const Term fact : given)
    if (const std::optional<bool> value = decides(fact, literal))
      return value;
  return std::nullopt;
}

Term Logic::conjoinAll(llvm::ArrayRef<Term> literals) {
  Term all = t.truth(true);
  for (const Term literal : literals)
    all = t.both(all, literal);
  return all;
}

/// `term` where all of `given` hold. Looks `depth` connectives deep.
Term Logic::reduce(llvm::ArrayRef<Term> given, Term term, unsigned depth) {
  if (!term.isNode())
    return term;
  if (term.width() == 1)
    if (const std::optional<bool> value = decides(given, term))
      return t.truth(*value);
  if (depth == 0)
    return term;

  if (t.is(term, Op::Ite)) {
    const auto [condition, a, b] = t.node(term).operands;
    const Term test = reduce(given, condition, 2);
    if (!test.isNode())
      return reduce(given, t.isTrue(test) ? a : b, depth - 1);
    const Term x = reduce(given, a, depth / 2), y = reduce(given, b, depth / 2);
    return test == condition && x == a && y == b ? term : t.choose(test, x, y);
  }
  if (term.width() != 1)
    return term;
  const auto [atom, isPositive] = signOf(term);
  if (!isPositive) {
    const Term reduced = reduce(given, atom, depth);
    return reduced == atom ? term : t.negate(reduced);
  }
  if (!isConjunction(term))
    return term;
  Literals literals;
  flatten(term, literals);
  bool changed = false;
  for (Term &literal : literals) {
    const Term reduced = reduce(given, literal, depth / 2);
    changed |= std::exchange(literal, reduced) != reduced;
  }
  return changed ? conjoinAll(literals) : term;
}

Term Logic::assume(Term guard, Term term) {
  Literals given;
  flatten(guard, given);
  return reduce(given, term, 6);
}

/// not(p and x) and not(p and y) is not(p and (x or y)). This is how the two
/// arms of a branch add up to the guard outside it.
Term Logic::factor(Term a, Term b) {
  const Signed x = signOf(a), y = signOf(b);
  if (x.isPositive || y.isPositive || !isConjunction(x.atom) ||
      !isConjunction(y.atom))
    return {};
  Literals left, right, common;
  flatten(x.atom, left);
  flatten(y.atom, right);
  for (const Term literal : left)
    if (llvm::is_contained(right, literal))
      common.push_back(literal);
  if (common.empty())
    return {};
  auto isCommon = [&](Term literal) {
    return llvm::is_contained(common, literal);
  };
  llvm::erase_if(left, isCommon);
  llvm::erase_if(right, isCommon);
  return t.negate(t.both(conjoinAll(common),
                         t.either(conjoinAll(left), conjoinAll(right))));
}

Rewritten Logic::conjoin(Term a, Term b) {
  if (const Term factored = factor(a, b))
    return {Rule::FactorDisjunction, factored};
  Literals literals;
  flatten(a, literals);
  flatten(b, literals);

  // Each literal in turn is reduced by the others.
  for (size_t i = 0; i < literals.size();) {
    std::swap(literals[i], literals.back());
    const Term literal = literals.pop_back_val();
    const Term reduced =
        reduce(literals, literal, signOf(literal).isPositive ? 0 : 1);
    if (t.isFalse(reduced))
      return {Rule::Conjunction, reduced};
    if (t.isTrue(reduced))
      continue;
    if (reduced != literal)
      return {Rule::Conjunction, t.both(conjoinAll(literals), reduced)};
    literals.push_back(literal);
    std::swap(literals[i++], literals.back());
  }

  llvm::sort(literals);
  Term all = literals.front();
  for (const Term literal : llvm::drop_begin(literals))
    all = t.intern(Operation::on(Op::And, 1), {all, literal});
  return {Rule::Conjunction, all};
}

Rewritten Logic::choose(Term condition, Term a, Term b) {
  if (const auto [atom, isPositive] = signOf(condition); !isPositive)
    return {Rule::NegatedCondition, t.choose(atom, b, a)};
  if (a.width() == 1 && !a.isNode())
    return {Rule::BooleanChoice,
            t.isTrue(a) ? t.either(condition, b) : t.butNot(b, condition)};
  if (a.width() == 1 && !b.isNode())
    return {Rule::BooleanChoice, t.isTrue(b) ? t.either(t.negate(condition), a)
                                             : t.both(condition, a)};
  // Only the outermost choice of each arm: anything deeper could cascade.
  auto peel = [&](Term arm, llvm::ArrayRef<Term> given) {
    while (t.is(arm, Op::Ite)) {
      const auto [test, x, y] = t.node(arm).operands;
      const Term reduced = reduce(given, test, 1);
      if (reduced.isNode())
        break;
      arm = t.isTrue(reduced) ? x : y;
    }
    return arm;
  };
  if (!t.is(a, Op::Ite) && !t.is(b, Op::Ite))
    return {};
  Literals given;
  flatten(condition, given);
  const Term x = peel(a, given), y = peel(b, t.negate(condition));
  if (x != a || y != b)
    return {Rule::SimplifyArms, t.choose(condition, x, y)};
  return {};
}
