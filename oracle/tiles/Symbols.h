// The terms of proofs on tiles: integers in a normal form, and symbols that are
// named by their definitions.
#pragma once

#include "oracle/symbolic/Terms.h"

#include "llvm/ADT/StringMap.h"

namespace memproof::oracle::tiles {

/// What a term depends on, as a set of bits.
using Uses = uint32_t;
namespace uses {
/// One for each level of lane variables.
inline constexpr Uses kLanes = 0xFFFF;
/// The running total of a reduction, a value that a loop carries, its counter.
inline constexpr Uses kTotal = 1 << 16, kCarried = 1 << 17, kCounter = 1 << 18;
/// An integer parameter, or the id of a program.
inline constexpr Uses kInput = 1 << 19;
/// Data that a launch gives, and all other.
inline constexpr Uses kOwnData = 1 << 20, kOtherData = 1 << 21;
} // namespace uses

enum class Kind : uint8_t {
  // Each of these is a function of its operands.
  Cell,
  Read,
  IsPoison,
  IsUnmapped,
  Endless,
  Store,
  Atomic,
  Part,
  Fold,
  Open,
  // The operands of these only tell them apart.
  Input,
  Unknown,
  Lane,
  Total,
  Counter,
  Name,
  Carried,
  Final,
};

/// The integer of `width` bits at byte `offset` of `bytes`.
int64_t integerAt(const std::string &bytes, size_t offset, unsigned width);

class Symbols {
public:
  struct Definition {
    Kind kind;
    llvm::SmallVector<Term, 4> operands;
  };

  /// No symbol is shared with other Symbols over the same `terms`.
  explicit Symbols(Terms &terms) : t(terms) {}

  /// It uses what its operands do and `adds`, but not what it `binds`.
  Term symbol(Kind kind, llvm::ArrayRef<Term> operands, unsigned width,
              Uses adds = 0, Uses binds = 0);
  /// One that equals no other.
  Term fresh(unsigned width, Uses adds);
  const Definition *definitionOf(Term term) const;
  Uses usesOf(Term term);

  /// Any index below `size`.
  Term lane(unsigned level, uint64_t size);
  /// An index that is `value` wherever that lies in `range`, and is known to.
  Term within(Term value, ValueRange range);

  /// As Terms::apply. But sums and products are polynomials over indices, which
  /// stay the same through any widening that is known not to follow an
  /// overflow.
  Term compute(Operation operation, Term a, Term b = {}, Term c = {});
  /// As an index.
  Term widen(Term value, bool isSigned = true);

  /// What is known of the integers of `width` bits in `bytes`.
  struct Table {
    ValueRange range;
    /// The least above the least, if there is one.
    int64_t second;
    bool areDistinct;
  };
  Table describe(const std::string &bytes, unsigned width);

  Terms &t;

private:
  /// An index with the same low bits.
  Term lift(Term value);
  Term compare(Op op, Term a, Term b);

  llvm::StringMap<Term> named;
  llvm::DenseMap<Term, Definition> definitions;
  /// By the id of a node.
  std::vector<Uses> nodeUses;
  llvm::DenseMap<std::pair<const std::string *, unsigned>, Table> tables;
  int64_t freshCount = 0;
};

} // namespace memproof::oracle::tiles
