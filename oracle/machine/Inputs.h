// What a run starts from, in either value domain.
//
// A domain D derives from WordOps and provides:
//   kSymbolic              whether words can be unknown
//   assume(guard, word)    a word that equals `word` wherever `guard` holds
//   isSmall(word)          a quicker known(), which may miss large constants
//   smallIndex(word)       the value of such an index
//   isComputed(word, f)    false if `word` is no NaN that an op on f has made
//   forEachCase(word, f)   f(constant, condition) for each value of a choice
//   split(address)         an Address
//   distance(root, root)   the difference of two roots
//   factorize(sum, ...)    only if kSymbolic; see Terms.h
//   Storage                bytes: fresh(), load(), store(), forEachDifference()
#pragma once

#include "oracle/program/Signature.h"

namespace memproof::oracle {

template <typename Word>
struct Value {
  Word bits{};
  /// A condition. The bits of a poison value mean nothing, unless it has
  /// `unset` ones.
  Word poison{};
  /// If not zero, it is poison only in that these bits are uninitialised; see
  /// Unset.h.
  Word unset{};

  bool operator==(const Value &) const = default;
};

/// An address as an unknown part and a constant. Addresses with one root are
/// compared by their offsets alone; concrete ones all have the root 0.
template <typename Word>
struct Address {
  Word root{};
  int64_t offset = 0;
};

template <typename Word>
struct Argument {
  /// Of a scalar or a tile.
  llvm::SmallVector<Word, 1> scalars;

  // Of a memref:
  /// An index into Inputs::spaces.
  unsigned space = 0;
  /// Of the base pointer, in bytes.
  Word address{};
  /// In elements.
  Word offset{};
  llvm::SmallVector<Word, 4> sizes, strides;
  /// Each address into it is factored back into indices, and its cells are kept
  /// in row-major order in a space of their own. Its strides, which may be
  /// unknown, then never reach the solver.
  bool isDelinearized = false;
};

template <typename D>
class LoopCutter;

template <typename D>
struct Inputs {
  /// Memory that arguments may share. Different spaces never overlap.
  struct Space {
    typename D::Storage contents;
    /// Every access covers whole, aligned units of this many bytes.
    unsigned granule = 1;
  };

  /// One per parameter.
  std::vector<Argument<typename D::Word>> arguments;
  std::vector<Space> spaces;
  /// What external calls give back; see replyAddress().
  typename D::Storage replies;
  /// If set, it chooses the state in which the trips of some loops start.
  LoopCutter<D> *cutter = nullptr;
};

/// The values that one external call can give back: for its results and
/// arguments first, then for each parameter that it may reach otherwise.
inline constexpr int64_t kRepliesPerCall = int64_t{1} << 40,
                         kRepliesPerParameter = int64_t{1} << 30;
/// Where Inputs::replies holds the value of Opcode::Seed.
inline constexpr int64_t kSeedAddress = (kRepliesPerCall - 1) * 8;

/// Where Inputs::replies holds value `slot` of call number `call`.
template <typename D, typename Word>
Word replyAddress(D &d, Word call, Word slot) {
  return d.mul(d.add(d.mul(call, d.index(kRepliesPerCall)), slot), d.index(8));
}

} // namespace memproof::oracle
