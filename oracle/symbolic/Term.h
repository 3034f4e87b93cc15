// Terms: hash-consed bit-vector expressions that simplify as they are built.
// Equal terms are equal words, which is what makes most proofs a comparison.
#pragma once

#include "oracle/program/Operation.h"

#include "llvm/ADT/DenseMapInfo.h"

#include <array>
#include <compare>

namespace memproof::oracle {

/// One word: a width, and either a small constant or the id of a node.
class Term {
public:
  /// No term.
  Term() = default;

  static bool isSmall(int64_t value) { return value == (value << 8) >> 8; }
  static Term small(unsigned width, int64_t value) {
    return Term((static_cast<uint64_t>(value) << 8) | width);
  }
  static Term truth(bool value) { return small(1, value ? -1 : 0); }
  static Term node(unsigned width, uint32_t id) {
    return Term((uint64_t{id} << 8) | kNodeBit | width);
  }
  static Term fromRaw(uint64_t raw) { return Term(raw); }

  explicit operator bool() const { return bits != 0; }
  unsigned width() const { return bits & (kNodeBit - 1); }
  bool isNode() const { return (bits & kNodeBit) != 0; }
  /// Operands have lower ids than their users.
  uint32_t id() const { return bits >> 8; }
  int64_t smallValue() const { return static_cast<int64_t>(bits) >> 8; }
  uint64_t raw() const { return bits; }

  auto operator<=>(const Term &) const = default;

private:
  static constexpr uint64_t kNodeBit = 0x80;
  explicit Term(uint64_t bits) : bits(bits) {}

  uint64_t bits = 0;
};

/// What is known of a term's value on every input.
struct Facts {
  /// Signed and inclusive.
  int64_t low = 0, high = 0;
  uint8_t trailingZeros = 0;

  bool isNonNegative() const { return low >= 0; }
};

/// Besides operations on values, a node is one of:
///   Constant                      too large for a Term; it is `low`
///   Variable                      an input
///   Ite(c, a, b)
///   IsComputed(a)                 a NaN from a float op; see Expander.cpp
///   Read(history, address)        see History.h, as for all below
///   ReadPoison(history, address)
///   Origin                        a history with no stores
///   Run(history, root, cells)     stores at constant offsets from one root
///   Cell(offset, bits, poison)    a leaf of `cells`
///   Branch(middle, below, above)  an inner node of `cells`
struct TermNode {
  Operation operation;
  uint8_t trailingZeros = 0;
  /// Of a conjunction: how many literals it has, at most 255.
  uint8_t conjuncts = 1;
  /// Nodes without operands keep what tells them apart here.
  std::array<Term, 3> operands;
  int64_t low = 0, high = 0;
  /// See Terms::store().
  uint32_t firstUser = 0;

  Op op() const { return operation.op; }
};

/// The facts of a result, given those of its operands.
Facts deriveFacts(Operation operation, const Facts &a, const Facts &b,
                  const Facts &c);

inline Facts noFacts(unsigned width) {
  return {llvm::minIntN(width), llvm::maxIntN(width), 0};
}

} // namespace memproof::oracle

template <>
struct llvm::DenseMapInfo<memproof::oracle::Term> {
  using Term = memproof::oracle::Term;
  // No term is 127 or 126 bits wide.
  static Term getEmptyKey() { return Term::fromRaw(127); }
  static Term getTombstoneKey() { return Term::fromRaw(126); }
  static unsigned getHashValue(Term term) {
    return DenseMapInfo<uint64_t>::getHashValue(term.raw());
  }
  static bool isEqual(Term a, Term b) { return a == b; }
};
