// The contents of one space, as a canonical history of stores.
//
// A history is a chain of runs. A run maps constant offsets from one root to
// their last values, and a store at another root opens a new run. A read is
// forwarded inside the open run, and otherwise names the history that it saw.
// So two programs whose histories are equal terms leave equal memory however
// their arguments overlap, and the solver is never asked.
#pragma once

#include "oracle/symbolic/Terms.h"

namespace memproof::oracle {

class History {
public:
  /// Unknown contents that are not poison. `id` tells such memories apart.
  static History initial(Terms &terms, unsigned id, unsigned granule) {
    return {terms, id + 1, granule};
  }
  /// All poison.
  static History fresh(Terms &terms, unsigned granule) {
    return {terms, 0, granule};
  }
  /// Unknown contents that may be poison, in the middle of a run.
  static History arbitrary(Terms &terms, unsigned id, unsigned granule);
  /// The ids of those, as initialId() gives them, start here and are even. The
  /// next id stands for their poison.
  static constexpr unsigned kFirstArbitraryId = 1 << 21;
  /// The id of the initial memory that an Origin stands for, if it is one.
  static std::optional<unsigned> initialId(const TermNode &origin);

  Value<Term> load(Term address, unsigned bytes);
  void store(Term address, unsigned bytes, Value<Term> value, Term guard);

  unsigned granuleBytes() const { return granule; }
  /// As terms.
  bool isSameAs(History &other) { return snapshot() == other.snapshot(); }

  /// Calls `visit` with addresses, which may hold new variables, such that
  /// wherever the two differ one of them can point. Stops if it returns true.
  void forEachDifference(History &other, unsigned granule,
                         llvm::function_ref<bool(Term)> visit);

  /// Calls `visit(offset, value)` for the cells of a Run, in order.
  static void forEachCell(const Terms &terms, Term cells,
                          llvm::function_ref<void(int64_t, Value<Term>)> visit);

private:
  /// One granule of a stored value, which is kept whole.
  struct Cell {
    Term whole, poison;
    uint8_t part = 0;
    bool isDirty = false;
  };

  /// Offsets are mostly multiples of a power of two, which the default hash
  /// piles up.
  struct OffsetInfo : llvm::DenseMapInfo<int64_t> {
    static unsigned getHashValue(int64_t offset) {
      return offset ^ (offset >> 3) ^ (offset >> 11);
    }
  };

  History(Terms &terms, unsigned origin, unsigned granule);

  llvm::SmallVector<std::pair<Term, Term>> enumerate(Address<Term> at,
                                                     unsigned bytes);
  Cell cellAt(Address<Term> at, int64_t offset);
  Term read(Term history, Term root, int64_t offset);
  Term bitsOf(const Cell &cell);
  Term snapshot();
  Term insert(Term trie, llvm::ArrayRef<int64_t> offsets);
  std::optional<std::vector<Term>> storesSinceParting(History &other);
  Term probe(const History &other);

  Terms *t;
  unsigned granule;
  /// Everything before the open run.
  Term closed;
  bool isFresh, mayHoldPoison, closedMayHoldPoison;

  /// Reads at constant offsets that have named `readHistory`, which are quicker
  /// to find here than among all terms.
  Term readHistory, readRoot;
  llvm::DenseMap<int64_t, Term, OffsetInfo> reads;

  Term root;
  llvm::DenseMap<int64_t, Cell, OffsetInfo> cells;
  /// The open run as a term, but for the offsets in `dirty`.
  Term trie;
  std::vector<int64_t> dirty;
  /// Holds every address stored to.
  int64_t lowest = INT64_MAX, highest = INT64_MIN;
};

} // namespace memproof::oracle
