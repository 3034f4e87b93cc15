// Random terms over narrow words.
#pragma once

#include "oracle/symbolic/Terms.h"

#include <random>

namespace memproof::oracle {

inline constexpr unsigned kWidth = 5;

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

} // namespace memproof::oracle
