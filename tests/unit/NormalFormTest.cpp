// The normal forms that let equal terms stand for equal values.
#include "oracle/program/Signature.h"
#include "oracle/symbolic/Terms.h"
#include "tests/Catch.h"

using namespace memproof::oracle;

TEST_CASE("reassociation forgets the grouping of floats, and nothing else") {
  Terms t;
  auto onFloats = [&](Op op) {
    return [&t, op](Term a, Term b) {
      return t.apply({op, 32, 32, 0, FloatFormat::F32, FloatFormat::F32}, a, b,
                     {});
    };
  };
  const auto add = onFloats(Op::FAdd), mul = onFloats(Op::FMul);
  auto number = [&](double value) {
    return t.constant(32, fromDouble(FloatFormat::F32, value));
  };
  auto isSame = [&](Term a, Term b) {
    return t.reassociate(a) == t.reassociate(b);
  };
  const Term a = t.variable(32), b = t.variable(32), c = t.variable(32);
  const Term chain = add(add(a, b), c);
  REQUIRE(chain != add(a, add(b, c)));

  CHECK(isSame(chain, add(a, add(b, c))));
  CHECK(isSame(chain, add(add(c, number(0)), add(b, a))));
  CHECK(isSame(mul(mul(chain, a), b), mul(mul(b, add(add(c, a), b)), a)));

  CHECK_FALSE(isSame(chain, add(chain, a)));
  CHECK_FALSE(isSame(chain, add(chain, number(1))));
  CHECK_FALSE(isSame(mul(a, b), mul(mul(a, b), number(0))));
  CHECK_FALSE(isSame(mul(add(a, b), c), add(mul(a, c), mul(b, c))));
}

TEST_CASE("an address is factored back into its indices") {
  Terms t;
  const Term offset = t.variable(64), stride = t.variable(64),
             i = t.variable(64), j = t.variable(64);
  const Term row = t.add(i, t.index(2));
  const Term bytes =
      t.mul(t.add(t.add(t.mul(row, stride), j), offset), t.index(4));

  const auto indices = t.factorize(bytes, 4, offset, {stride, t.index(1)});
  REQUIRE(indices.size() == 2);
  CHECK(t.distance(indices[0], row) == t.index(0));
  CHECK(indices[1] == j);

  // Between two cells, and along no stride.
  CHECK(t.factorize(t.add(bytes, t.index(2)), 4, offset, {stride, t.index(1)})
            .empty());
  CHECK(t.factorize(bytes, 4, offset, {stride}).empty());
}

TEST_CASE("sizes that must be equal get one leader, or one value") {
  Signature signature;
  signature.parameters.resize(2);
  for (Parameter &parameter : signature.parameters)
    parameter.type.sizes.resize(2);
  const SizeRef a0{0, 0}, a1{0, 1}, b0{1, 0}, b1{1, 1};

  signature.require({{b1, b0}, {b0, a1}});
  CHECK(signature.leaders == std::map<SizeRef, SizeRef>{{b0, a1}, {b1, a1}});

  signature.require({{b1, std::nullopt, 3}});
  CHECK(signature.leaders.empty());
  CHECK(signature[a1] == 3);
  CHECK(signature[b0] == 3);

  // No input satisfies these, and the run has to find that out.
  signature.require({{b0, std::nullopt, 4}, {a0, std::nullopt, -1}});
  CHECK(signature[b0] == 3);
  CHECK_FALSE(signature[a0]);
}
