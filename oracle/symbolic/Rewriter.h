// The rewrites of one new node. Rules.def names them.
#pragma once

#include "oracle/symbolic/Terms.h"

namespace memproof::oracle {

class Rewriter {
public:
  /// Not all operands are constants; a commutative op has its constant second.
  Rewriter(Terms &terms, Operation operation, Terms::Operands operands)
      : t(terms), operation(operation), width(operation.operandWidth),
        a(operands[0]), b(operands[1]), c(operands[2]),
        constantB(b ? terms.known(b) : std::nullopt) {}

  Rewritten rewrite();

private:
  /// A term with a constant second operand.
  struct WithConstant {
    Term rest;
    uint64_t value;
  };

  std::optional<WithConstant> match(Term term, Op op) const;
  Term constant(uint64_t bits) { return t.constant(width, bits); }
  Term make(Op op, Term x, Term y) { return t.binary(op, x, y, width); }
  Term make(Op op, Term x, uint64_t y) { return make(op, x, constant(y)); }
  bool areNonNegative() const {
    return t.facts(a).isNonNegative() && t.facts(b).isNonNegative();
  }

  // RewriteArithmetic.cpp
  Rewritten add();
  Rewritten subtract();
  Rewritten multiply();
  Rewritten divide();
  Rewritten shift();
  Rewritten bitwise();
  Rewritten extremum();
  Rewritten extend();
  Rewritten extract();
  Rewritten concat();

  // RewritePredicates.cpp
  bool isRegrouping() const;
  Rewritten equal();
  Rewritten below();
  Rewritten less();
  Rewritten compareChoice();
  Rewritten overflows();

  Terms &t;
  Operation operation;
  unsigned width;
  Term a, b, c;
  std::optional<uint64_t> constantB;
};

} // namespace memproof::oracle
