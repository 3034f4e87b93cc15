// Shorthands for arithmetic on words, shared by everything that has a notion of
// a word: concrete bits, terms, and the importer's registers.
#pragma once

#include "oracle/program/Floats.h"

namespace memproof::oracle {

/// `Self` provides constant(), apply(), choose() and known(). A condition is a
/// word of one bit; arithmetic is on indices unless a width is given.
template <typename Self, typename WordT>
class WordOps {
public:
  using Word = WordT;

  Word index(int64_t value) {
    return self().constant(kIndexWidth, static_cast<uint64_t>(value));
  }
  Word truth(bool value) { return self().constant(1, value); }

  LLVM_ATTRIBUTE_ALWAYS_INLINE Word binary(Op op, Word a, Word b,
                                           unsigned width = kIndexWidth) {
    return self().apply(Operation::on(op, width), a, b, Word{});
  }

  Word add(Word a, Word b) { return binary(Op::Add, a, b); }
  Word sub(Word a, Word b) { return binary(Op::Sub, a, b); }
  Word mul(Word a, Word b) { return binary(Op::Mul, a, b); }
  Word min(Word a, Word b) { return binary(Op::SMin, a, b); }
  Word max(Word a, Word b) { return binary(Op::SMax, a, b); }

  Word equal(Word a, Word b, unsigned width = kIndexWidth) {
    return binary(Op::Eq, a, b, width);
  }
  Word differ(Word a, Word b, unsigned width = kIndexWidth) {
    return negate(equal(a, b, width));
  }
  Word less(Word a, Word b, unsigned width = kIndexWidth) {
    return binary(Op::Slt, a, b, width);
  }
  Word lessOrEqual(Word a, Word b) { return negate(less(b, a)); }
  /// Unsigned.
  Word below(Word a, Word b, unsigned width = kIndexWidth) {
    return binary(Op::Ult, a, b, width);
  }

  Word both(Word a, Word b) { return binary(Op::And, a, b, 1); }
  Word either(Word a, Word b) { return binary(Op::Or, a, b, 1); }
  Word negate(Word a) { return binary(Op::Xor, a, truth(true), 1); }
  Word butNot(Word a, Word b) { return both(a, negate(b)); }

  bool isTrue(Word condition) { return self().known(condition) == 1; }
  bool isFalse(Word condition) { return self().known(condition) == 0; }

  /// Truncates, or extends by `extension`.
  Word resize(Word a, unsigned from, unsigned to, Op extension = Op::ZExt) {
    if (from == to)
      return a;
    return self().apply(
        Operation::cast(from < to ? extension : Op::Extract, from, to), a,
        Word{}, Word{});
  }

  Word magnitude(Word a, FloatFormat format) {
    const unsigned width = widthOf(format);
    return binary(Op::And, a, self().constant(width, signBit(format) - 1),
                  width);
  }
  Word isNaN(Word a, FloatFormat format) {
    const unsigned width = widthOf(format);
    return below(self().constant(width, infinity(format)), magnitude(a, format),
                 width);
  }
  Word isComputedNaN(Word a, FloatFormat format) {
    const unsigned width = widthOf(format);
    return equal(magnitude(a, format),
                 self().constant(width, computedNaN(format)), width);
  }

private:
  friend Self;
  WordOps() = default;
  Self &self() { return static_cast<Self &>(*this); }
};

} // namespace memproof::oracle
