// The encoding in bit vectors and IEEE floats.
#pragma once

#include "oracle/solver/Encoding.h"

#include <unordered_map>

namespace memproof::oracle {

class BitEncoding : public Encoding {
public:
  BitEncoding(const Terms &terms, z3::context &context, Precision precision)
      : Encoding(terms, context), precision(precision) {}

  z3::expr condition(Term term) override;
  uint64_t valueIn(const z3::model &model, Term variable) override;
  z3::expr bits(Term term);

private:
  /// A Boolean if `term` has one bit.
  z3::expr encode(Term term);
  z3::expr encodeNode(Term term);
  z3::expr encodeInteger(Term term);
  z3::expr encodeFloat(const TermNode &node);
  z3::expr withinFacts(Term term, const z3::expr &value);
  bool isHard(const TermNode &node) const;
  unsigned significantBits(Term term) const;
  z3::expr lowBits(Term term, unsigned count);
  z3::expr toFloat(Term term, FloatFormat format);
  z3::expr fromFloat(Z3_ast value, FloatFormat format);
  z3::sort sortOf(FloatFormat format);

  Precision precision;
  std::unordered_map<uint32_t, z3::expr> encoded;
};

} // namespace memproof::oracle
