// From terms to Z3's expressions. These functions throw what z3++ throws.
#pragma once

#include "oracle/solver/Solver.h"

#include <unordered_map>
#include <z3++.h>

namespace memproof::oracle {

class Encoder {
public:
  /// The variables from node `firstRead` on stand for memory.
  Encoder(const Terms &terms, z3::context &context, Precision precision,
          size_t firstRead)
      : t(terms), z(context), precision(precision), firstRead(firstRead),
        axioms(context) {}

  /// `term` must be free of reads. Recurses as deep as it is.
  z3::expr condition(Term term);
  z3::expr bits(Term term);

  /// To be asserted beside whatever has been encoded.
  const z3::expr_vector &sideConditions() const { return axioms; }

  /// Whether any operation so far became an uninterpreted function that a
  /// higher precision would interpret.
  bool hasAbstracted() const { return isAbstract; }
  bool usesFloats() const { return hasFloats; }

private:
  /// A Boolean if `term` has one bit.
  z3::expr encode(Term term);
  z3::expr encodeNode(Term term);
  z3::expr encodeInteger(Term term);
  z3::expr encodeFloat(const TermNode &node);
  z3::expr uninterpreted(const TermNode &node);
  z3::expr withinFacts(Term term, const z3::expr &value);
  bool isData(Term term);
  bool isAbstracted(Term term);
  bool isHard(const TermNode &node) const;
  unsigned significantBits(Term term) const;
  z3::expr lowBits(Term term, unsigned count);
  z3::expr toFloat(Term term, FloatFormat format);
  z3::expr fromFloat(Z3_ast value, FloatFormat format);
  z3::sort sortOf(FloatFormat format);

  const Terms &t;
  z3::context &z;
  Precision precision;
  size_t firstRead;
  z3::expr_vector axioms;
  bool isAbstract = false, hasFloats = false;
  std::unordered_map<uint32_t, z3::expr> encoded;
  llvm::DenseMap<Term, bool> data;
};

} // namespace memproof::oracle
