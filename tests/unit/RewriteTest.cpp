// The simplifier and the interval analysis, against Z3 and
// against plain evaluation, on random terms.
#include "oracle/solver/BitEncoding.h"
#include "oracle/symbolic/Valuation.h"
#include "tests/Catch.h"
#include "tests/unit/RandomTerms.h"

#include <map>

using namespace memproof::oracle;

namespace {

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
