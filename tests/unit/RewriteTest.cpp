// The simplifier, the interval analysis and the encoding, against Z3 and
// against plain evaluation, on random terms.
#include "oracle/solver/BitEncoding.h"
#include "oracle/solver/LinearEncoding.h"
#include "oracle/symbolic/Valuation.h"
#include "tests/Catch.h"

#include <map>
#include <random>

using namespace memproof::oracle;

namespace {

constexpr unsigned kWidth = 5;

/// Builds terms from a small pool, so that operands often coincide.
class RandomTerms {
public:
  RandomTerms(Terms &t, uint64_t seed) : t(t), random(seed) {
    words = {t.variable(kWidth), t.variable(kWidth),
             t.resize(t.variable(2), 2, kWidth),
             t.resize(t.variable(3), 3, kWidth, Op::SExt)};
    conditions = {t.variable(1), t.variable(1)};
  }

  uint64_t below(uint64_t count) { return random() % count; }
  Term pick(const std::vector<Term> &pool) {
    return below(2) == 0 ? pool[pool.size() - 1 - below(2)]
                         : pool[below(pool.size())];
  }
  Term word() {
    if (below(3) != 0)
      return pick(words);
    return t.constant(kWidth, below(2) == 0 ? below(5) : random());
  }
  Term condition() {
    return below(3) == 0 ? t.negate(pick(conditions)) : pick(conditions);
  }

  Term slice(Term from, unsigned low, unsigned count) {
    return t.apply(Operation::cast(Op::Extract, from.width(), count, low), from,
                   {}, {});
  }

  void grow() {
    const Term a = word(), b = word(), p = condition(), q = condition();
    const auto firstPredicate = static_cast<uint64_t>(Op::Eq);
    Term made;
    switch (below(11)) {
    case 0:
    case 1:
      made = t.binary(Op(below(firstPredicate)), a, b, kWidth);
      break;
    case 2:
      made = t.binary(Op(below(3)), a, b, kWidth);
      break;
    case 3:
    case 4:
      made = t.binary(Op(firstPredicate + below(below(2) == 0 ? 3 : 7)), a, b,
                      kWidth);
      break;
    case 5:
      made = t.choose(p, a, b);
      break;
    case 6:
      made = t.binary(below(4) == 0 ? Op::Eq : Op::Or, p, q, 1);
      break;
    case 7:
      made = below(3) == 0 ? t.choose(p, q,
                                      below(2) == 0 ? t.truth(below(2) == 0)
                                                    : condition())
                           : t.both(p, q);
      break;
    case 9: {
      const Op op = Op(below(firstPredicate));
      const Term c = word(), other = below(2) == 0 ? c : word();
      made = t.equal(t.binary(op, t.binary(op, a, b, kWidth), c, kWidth),
                     t.binary(op, a, t.binary(op, b, other, kWidth), kWidth),
                     kWidth);
      break;
    }
    case 8:
      made = t.resize(slice(a, below(2), 3), 3, kWidth,
                      below(2) == 0 ? Op::ZExt : Op::SExt);
      break;
    default:
      made = t.apply(Operation::cast(Op::Concat, 2, kWidth), slice(a, 0, 2),
                     slice(below(2) == 0 ? a : b, 2, 3), {});
    }
    if (made.isNode())
      (made.width() == 1 ? conditions : words).push_back(made);
  }

  Terms &t;
  std::mt19937_64 random;
  std::vector<Term> words, conditions;
};

/// Copies terms into a store that simplifies nothing and knows no facts, so
/// that Z3 judges them with none of our help.
class Judge {
public:
  explicit Judge(const Terms &from) : from(from) {}

  Term copy(Term term) {
    if (!term.isNode())
      return term;
    if (const Term known = copies.lookup(term))
      return known;
    const TermNode &node = from.node(term);
    const Term made = node.op() == Op::Variable
                          ? plain.variable(term.width())
                          : copy(node.operation, node.operands);
    return copies[term] = made;
  }

  Term copy(Operation operation, Terms::Operands operands) {
    for (Term &operand : operands)
      operand = copy(operand);
    return plain.intern(operation, operands);
  }

  bool isValid(Term claim) {
    static z3::context z;
    z3::solver solver(z, z3::solver::simple());
    solver.add(!BitEncoding(plain, z, Precision::Exact).condition(claim));
    return solver.check() == z3::unsat;
  }

  Terms plain{/*simplifies=*/false};

private:
  const Terms &from;
  llvm::DenseMap<Term, Term> copies;
};

} // namespace

TEST_CASE("Z3 proves instances of every rewrite") {
  constexpr unsigned kInstances = 60;
  const std::vector<std::string> names{
#define RULE(NAME) #NAME,
#include "oracle/symbolic/Rules.def"
  };
  std::vector<unsigned> proved(names.size());
  std::map<std::pair<Rule, Op>, unsigned> tried;
  for (uint64_t seed = 0; seed < 6000; ++seed) {
    Terms t;
    Judge judge(t);
    t.onRewrite = [&](Rule rule, Operation operation, Terms::Operands operands,
                      Term result) {
      // Conjunction stands for many cases, most of them trivial.
      if (tried[{rule, operation.op}]++ >=
          kInstances * (rule == Rule::Conjunction ? 30 : 1))
        return;
      INFO(names[static_cast<size_t>(rule)] << " with seed " << seed);
      REQUIRE(
          judge.isValid(judge.plain.equal(judge.copy(operation, operands),
                                          judge.copy(result), result.width())));
      ++proved[static_cast<size_t>(rule)];
    };
    RandomTerms random(t, seed);
    for (int step = 0; step < 30; ++step)
      random.grow();
  }
  for (auto [name, count] : llvm::zip(names, proved)) {
    INFO(name);
    CHECK(count > 0);
  }
}

TEST_CASE("Z3 proves the facts of terms, and what is assumed under a guard") {
  for (uint64_t seed = 0; seed < 150; ++seed) {
    Terms t;
    RandomTerms random(t, seed);
    for (int step = 0; step < 40; ++step)
      random.grow();
    Judge judge(t);
    Terms &p = judge.plain;
    Term claim = p.truth(true);
    for (const Term term :
         llvm::concat<Term>(random.words, random.conditions)) {
      const unsigned width = term.width();
      const Facts facts = t.facts(term);
      const Term value = judge.copy(term),
                 guard = t.both(random.condition(), random.condition());
      claim = p.butNot(
          claim, p.either(p.less(value, p.constant(width, facts.low), width),
                          p.less(p.constant(width, facts.high), value, width)));
      const Term low =
          p.binary(Op::And, value,
                   p.constant(width, (1 << facts.trailingZeros) - 1), width);
      claim = p.both(claim, p.equal(low, p.constant(width, 0), width));
      claim = p.butNot(
          claim,
          p.both(judge.copy(guard),
                 p.differ(value, judge.copy(t.assume(guard, term)), width)));
    }
    INFO("seed " << seed);
    REQUIRE(judge.isValid(claim));
  }
}

TEST_CASE("the encoding in bits agrees with evaluation") {
  z3::context z;
  std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed)
  // Operands are narrow unknowns in wide words, which exercises narrowing.
  for (int round = 0; round < 6000; ++round) {
    Terms t;
    const unsigned width = round % 2 == 0 ? 64 : 8;
    z3::expr_vector from(z), to(z);
    BitEncoding encoder(t, z, Precision::Exact);
    auto operand = [&](uint64_t &bits) {
      const unsigned own = random() % 2 == 0 ? width : 2 + (random() % 4);
      const std::array<uint64_t, 4> values{random(), random() % 3, ~uint64_t{0},
                                           1ULL << (own - 1)};
      const uint64_t value = values[random() % values.size()] & maskOf(own);
      const Op extension = random() % 2 == 0 ? Op::ZExt : Op::SExt;
      const Term variable = t.variable(own);
      from.push_back(encoder.bits(variable));
      to.push_back(z.bv_val(value, own));
      bits = evaluate(Operation::cast(extension, own, width), value, 0, 0);
      return t.resize(variable, own, width, extension);
    };
    uint64_t x = 0, y = 0;
    const Term a = operand(x), b = operand(y);
    const Operation operation =
        Operation::on(Op(random() % static_cast<uint64_t>(Op::ZExt)), width);
    INFO("op " << int(operation.op) << " on " << x << " and " << y);
    REQUIRE(encoder.bits(t.intern(operation, {a, b}))
                .substitute(from, to)
                .simplify()
                .get_numeral_uint64() == evaluate(operation, x, y, 0));
  }
}

TEST_CASE("the linear encoding allows the true value of every term") {
  z3::context z;
  unsigned exact = 0;
  for (uint64_t seed = 0; seed < 1000; ++seed) {
    Terms t(/*simplifies=*/seed % 4 != 0);
    RandomTerms random(t, seed);
    for (int step = 0; step < 25; ++step)
      random.grow();
    Term isTrueValue = t.truth(true), isInput = t.truth(true);
    auto has = [&](Term term, uint64_t value) {
      return t.intern(Operation::on(Op::Eq, term.width()),
                      {term, t.constant(term.width(), value)});
    };
    Valuation valueOf(t, [&](Term variable) {
      const uint64_t value = random.below(1 << variable.width());
      isInput =
          t.intern(Operation::on(Op::And, 1), {isInput, has(variable, value)});
      return value;
    });
    for (const Term term : llvm::concat<Term>(random.words, random.conditions))
      isTrueValue = t.intern(Operation::on(Op::And, 1),
                             {isTrueValue, has(term, valueOf(term))});

    // With 1, all but the first variable are taken for memory.
    LinearEncoding encoding(t, z, /*firstRead=*/seed % 3 == 0 ? 1 : t.size());
    z3::solver solver(z, z3::solver::simple());
    solver.add(encoding.condition(isInput));
    solver.add(encoding.condition(isTrueValue));
    solver.add(z3::mk_and(encoding.sideConditions()));
    INFO("seed " << seed);
    REQUIRE(solver.check() == z3::sat);
    exact += !encoding.hasAbstracted();
  }
  CHECK(exact > 0);
}

TEST_CASE("the normal form of an address has its value, in any grouping") {
  std::mt19937_64 random(1); // NOLINT(bugprone-random-generator-seed)
  for (int round = 0; round < 2000; ++round) {
    Terms t;
    std::vector<Term> pool;
    for (int i = 0; i < 3; ++i) {
      pool.push_back(t.variable(kIndexWidth));
      pool.push_back(
          t.index(static_cast<int64_t>(random() >> (random() % 64))));
    }
    const Term x = pool[0], y = pool[2], stride = pool[4];
    REQUIRE(t.split(t.mul(t.add(x, y), stride)).root ==
            t.split(t.add(t.mul(stride, y), t.mul(x, stride))).root);
    for (int step = 0; step < 10; ++step) {
      const Term a = pool[random() % pool.size()],
                 b = pool[random() % pool.size()];
      pool.push_back(t.binary(Op(random() % 3), a, b));
    }
    Valuation valueOf(t, [&](Term) { return random(); });
    const Address<Term> at = t.split(pool.back());
    REQUIRE(valueOf(at.root) + at.offset == valueOf(pool.back()));
    REQUIRE(valueOf(t.distance(pool.back(), pool[10])) ==
            valueOf(pool.back()) - valueOf(pool[10]));
  }
}
