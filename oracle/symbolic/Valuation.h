// The values of terms, given those of their variables.
#pragma once

#include "oracle/symbolic/Terms.h"

namespace memproof::oracle {

class Valuation {
public:
  /// `ofVariable` is asked once for each.
  Valuation(const Terms &terms, std::function<uint64_t(Term)> ofVariable)
      : t(terms), ofVariable(std::move(ofVariable)) {}

  /// `term` must be free of reads. Recurses as deep as it is.
  uint64_t operator()(Term term) {
    if (const std::optional<uint64_t> value = t.known(term))
      return *value;
    if (const auto found = values.find(term); found != values.end())
      return found->second;
    const TermNode &node = t.node(term);
    if (node.op() == Op::Variable)
      return values[term] = ofVariable(term);
    const uint64_t a = (*this)(node.operands[0]), b = (*this)(node.operands[1]),
                   c = (*this)(node.operands[2]);
    if (node.op() == Op::Ite)
      return values[term] = a != 0 ? b : c;
    return values[term] = evaluate(node.operation, a, b, c);
  }

private:
  const Terms &t;
  std::function<uint64_t(Term)> ofVariable;
  llvm::DenseMap<Term, uint64_t> values;
};

} // namespace memproof::oracle
