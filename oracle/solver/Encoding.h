// From terms to Z3's expressions. These functions throw what z3++ throws.
#pragma once

#include "oracle/solver/Solver.h"

#include <z3++.h>

namespace memproof::oracle {

/// Terms must be free of reads. Encoding recurses as deep as they are.
class Encoding {
public:
  Encoding(const Terms &terms, z3::context &context)
      : t(terms), z(context), axioms(context) {}
  virtual ~Encoding() = default;

  virtual z3::expr condition(Term term) = 0;
  /// The bits of a variable, which need not have been encoded before.
  virtual uint64_t valueIn(const z3::model &model, Term variable) = 0;

  /// To be asserted beside whatever has been encoded.
  const z3::expr_vector &sideConditions() const { return axioms; }

  /// Whether any operation so far became an uninterpreted function that a
  /// higher precision would interpret.
  bool hasAbstracted() const { return isAbstract; }
  bool usesFloats() const { return hasFloats; }

protected:
  static std::string nameOf(const TermNode &variable) {
    return "v" + std::to_string(variable.operands[0].smallValue());
  }

  /// `node` as a function of which only commutativity is known.
  z3::expr uninterpreted(const TermNode &node, const z3::sort &result,
                         llvm::function_ref<z3::expr(Term)> encodeOperand);

  const Terms &t;
  z3::context &z;
  z3::expr_vector axioms;
  bool isAbstract = false, hasFloats = false;
};

} // namespace memproof::oracle
