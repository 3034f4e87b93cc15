// The domain of plain bits, in which the machine is an interpreter.
#pragma once

#include "oracle/concrete/Bytes.h"
#include "oracle/machine/Explore.h"
#include "oracle/program/WordOps.h"

namespace memproof::oracle {

class Concrete : public WordOps<Concrete, uint64_t> {
public:
  static constexpr bool kSymbolic = false;
  using Storage = Bytes;

  Concrete() = default;

  /// It has no state, so one serves all.
  static Concrete &get() {
    static Concrete domain;
    return domain;
  }

  static Word constant(unsigned width, uint64_t bits) {
    return bits & maskOf(width);
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE static Word apply(Operation operation, Word a,
                                                 Word b, Word c) {
    return evaluate(operation, a, b, c);
  }
  static Word choose(Word condition, Word a, Word b) {
    return condition != 0 ? a : b;
  }
  static std::optional<uint64_t> known(Word word) { return word; }
  static bool isSmall(Word) { return true; }
  static uint64_t smallIndex(Word word) { return word; }
  static Word isComputed(Word, FloatFormat) { return 1; }
  static Word assume(Word, Word word) { return word; }
  template <typename Visit>
  LLVM_ATTRIBUTE_ALWAYS_INLINE static void forEachCase(Word word, Visit visit) {
    visit(word, Word{1});
  }
  static Address<Word> split(Word address) {
    return {0, static_cast<int64_t>(address)};
  }
  static Word distance(Word a, Word b) { return a - b; }
};

/// One input. All its arguments lie in one space, at real addresses.
using Input = Inputs<Concrete>;

/// An input for `signature` whose scalars and memory are zero, and whose
/// memrefs have no layout yet.
Input blankInput(const Signature &signature);

/// Gives memref `index` the sizes `sizes` where its type leaves them open, and
/// row-major strides and no offset likewise.
void setShape(Input &input, const Signature &signature, unsigned index,
              llvm::ArrayRef<uint64_t> sizes);

/// Puts the memrefs far apart.
void placeApart(Input &input, const Signature &signature);

uint64_t addressOf(const Argument<uint64_t> &argument, const ValueType &type,
                   llvm::ArrayRef<uint64_t> indices);

/// Calls `visit(indices, address)` for the first `most` cells of a memref.
void forEachCell(
    const Argument<uint64_t> &argument, const ValueType &type, uint64_t most,
    llvm::function_ref<void(llvm::ArrayRef<uint64_t>, uint64_t)> visit);

/// Whether `input` surely keeps the promises of `signature`.
bool keepsContract(const Input &input, const Signature &signature);

} // namespace memproof::oracle
