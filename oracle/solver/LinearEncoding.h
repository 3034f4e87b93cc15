// The encoding for Precision::Moves and Sums, in which nothing is a vector of
// bits.
//
// Whether values end up in the right cells is a matter of linear arithmetic on
// addresses, and of equality on data. So indices are integers, which wrap where
// they might, and floats and what comes from memory are of a sort of which
// nothing is known.
#pragma once

#include "oracle/solver/Encoding.h"

#include <unordered_map>

namespace memproof::oracle {

class LinearEncoding : public Encoding {
public:
  /// The variables from node `firstRead` on stand for memory; any others are
  /// integers.
  LinearEncoding(const Terms &terms, z3::context &context, size_t firstRead)
      : Encoding(terms, context), firstRead(firstRead),
        dataSort(context.uninterpreted_sort("Data")) {}

  z3::expr condition(Term term) override;
  uint64_t valueIn(const z3::model &model, Term variable) override;

private:
  /// An integer, and inclusive limits on it.
  struct Number {
    z3::expr value;
    Wide low, high;
  };

  bool isFromMemory(Term term);
  bool isData(Term term);
  bool hasDataOperand(const TermNode &node);
  z3::expr data(Term term);

  z3::expr encodeCondition(Term term);
  /// The signed value.
  Number number(Term term);
  Number encodeNumber(Term term);
  std::optional<Number> linear(const TermNode &node);
  std::optional<Number> byConstant(const TermNode &node, uint64_t bits);
  void tabulate(const z3::expr &product, Term a, Term b);
  Number unsignedNumber(Term term);

  z3::expr numeral(Wide value);
  Number bounded(const z3::expr &value, Wide low, Wide high);
  Number exact(Op op, const Number &a, const Number &b);
  Number quotient(const Number &a, Wide divisor);
  Number remainder(const Number &a, Wide divisor);
  Number wrap(const Number &a, unsigned width);

  size_t firstRead;
  z3::sort dataSort;
  llvm::DenseMap<Term, bool> fromMemory;
  std::unordered_map<uint64_t, z3::expr> conditions, datas;
  std::unordered_map<uint64_t, Number> numbers;
};

} // namespace memproof::oracle
