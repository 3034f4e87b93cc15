// Both encodings of terms for Z3, against plain evaluation.
#include "oracle/solver/BitEncoding.h"
#include "oracle/solver/LinearEncoding.h"
#include "oracle/symbolic/Valuation.h"
#include "tests/Catch.h"
#include "tests/unit/RandomTerms.h"

using namespace memproof::oracle;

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
