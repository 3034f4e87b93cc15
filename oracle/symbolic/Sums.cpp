// The normal form of addresses: a sum of scaled atoms in a fixed order. Only
// addresses are brought into it, as it would make long sums of data quadratic.
#include "oracle/symbolic/Terms.h"

#include <map>

using namespace memproof::oracle;

namespace {

struct Sum {
  std::map<Term, uint64_t> scales;
  uint64_t constant = 0;
  /// How many more nodes may be opened.
  unsigned budget = 64;

  void add(const Terms &terms, Term term, uint64_t scale) {
    if (const std::optional<uint64_t> value = terms.known(term)) {
      constant += *value * scale;
      return;
    }
    const TermNode &node = terms.node(term);
    const auto [a, b, unused] = node.operands;
    const std::optional<uint64_t> factor =
        node.op() == Op::Mul ? terms.known(b) : std::nullopt;
    if (budget == 0 ||
        (node.op() != Op::Add && node.op() != Op::Sub && !factor)) {
      scales[term] += scale;
      return;
    }
    --budget;
    add(terms, a, scale * factor.value_or(1));
    if (!factor)
      add(terms, b, node.op() == Op::Add ? scale : -scale);
  }
};

} // namespace

Term Terms::normalSum(Term plus, Term minus) {
  if (const Term cached = sums.lookup({plus, minus}))
    return cached;
  Sum sum;
  sum.add(*this, plus, 1);
  sum.add(*this, minus, -1);
  Term positive = index(0), negative = index(0);
  for (const auto &[atom, scale] : sum.scales) {
    if (static_cast<int64_t>(scale) < 0)
      negative = add(negative, mul(atom, constant(kIndexWidth, -scale)));
    else
      positive = add(positive, mul(atom, constant(kIndexWidth, scale)));
  }
  const Term result =
      add(sub(positive, negative), constant(kIndexWidth, sum.constant));
  sums[{plus, minus}] = result;
  return result;
}

Term Terms::distance(Term a, Term b) {
  return isSimplifying ? normalSum(a, b) : sub(a, b);
}

Address<Term> Terms::split(Term address) {
  // Larger offsets stay in the root, so that sums of offsets cannot overflow.
  if (!address.isNode())
    return {index(0), address.smallValue()};
  auto offsetOf = [&](Term term) -> std::optional<int64_t> {
    return term.isNode() ? std::nullopt : std::optional(term.smallValue());
  };
  auto peel = [&](Term term) -> Address<Term> {
    if (const std::optional<int64_t> offset = offsetOf(term))
      return {index(0), *offset};
    if (is(term, Op::Add))
      if (const std::optional<int64_t> offset =
              offsetOf(node(term).operands[1]))
        return {node(term).operands[0], *offset};
    return {term, 0};
  };
  const Address<Term> outer = peel(address);
  if (!outer.root.isNode() || !isSimplifying)
    return outer;
  const Address<Term> inner = peel(normalSum(outer.root, index(0)));
  return {inner.root, inner.offset + outer.offset};
}
