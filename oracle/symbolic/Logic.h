// Conditions as conjunctions of literals, and what one condition says of
// another. Guards reach the same term however they were built up, and a value
// that was stored under a guard comes back plain under it.
#pragma once

#include "oracle/symbolic/Terms.h"

namespace memproof::oracle {

class Logic {
public:
  explicit Logic(Terms &terms) : t(terms) {}

  Rewritten conjoin(Term a, Term b);
  Rewritten choose(Term condition, Term a, Term b);
  Term assume(Term guard, Term term);

private:
  using Literals = llvm::SmallVector<Term, 8>;

  /// Longer conjunctions are opaque, which keeps building them linear.
  static constexpr unsigned kMostLiterals = 16;

  struct Signed {
    Term atom;
    bool isPositive;
  };

  Signed signOf(Term literal) const;
  bool isConjunction(Term term) const;
  void flatten(Term term, Literals &literals) const;
  std::optional<bool> decides(Term given, Term literal) const;
  std::optional<bool> decides(llvm::ArrayRef<Term> given, Term literal) const;
  Term reduce(llvm::ArrayRef<Term> given, Term term, unsigned depth);
  Term conjoinAll(llvm::ArrayRef<Term> literals);
  Term factor(Term a, Term b);

  Terms &t;
};

} // namespace memproof::oracle
