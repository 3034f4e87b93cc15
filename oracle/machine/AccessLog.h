// The accesses to one space that a later access could still be unordered with.
#pragma once

#include "oracle/machine/Footprint.h"

namespace memproof::oracle {

enum class ObjectId : uint32_t {};

template <typename Word>
struct LoggedAccess {
  static constexpr int32_t kPlain = -1;

  Word when{};
  NodeId node{};
  LocationId location{};
  ObjectId object{};
  /// An index into Program::atomics.
  int32_t atomic = kPlain;
  /// Identifies what a plain store wrote, if that is kept; otherwise 0.
  uint32_t stored = 0;
  bool writes = false;
  Scope scope = Scope::AllMemory;

  bool isAtomic() const { return atomic != kPlain; }
  bool operator==(const LoggedAccess &) const = default;
};

/// Accesses whose addresses share a root are found through their cells. Across
/// roots any two may meet, so those are compared in pairs, as contiguous runs.
template <typename D>
class AccessLog {
  using Word = typename D::Word;
  using Entry = LoggedAccess<Word>;

public:
  /// Calls `visit(earlier, condition, offset)` for each logged access that may
  /// conflict with `access` and be unordered with it. `offset` is where they
  /// meet, if their roots are the same. Then logs `access`, if `isKept`.
  template <typename Visit>
  LLVM_ATTRIBUTE_ALWAYS_INLINE void
  check(Run<D> &run, const Entry &access, Address<Word> at, unsigned bytes,
        unsigned granule, bool isKept, Visit visit) {
    Root &own = rootFor(at.root);
    if constexpr (D::kSymbolic)
      for (const Root &root : roots)
        if (&root != &own)
          findAcrossRoots(run, root, access, at, bytes, visit);
    for (int64_t offset = at.offset; offset < at.offset + bytes;
         offset += granule) {
      Cell &cell = own.cellAt(offset >> llvm::countr_zero(granule));
      if (!access.writes && cell.coveredPhase != 0 &&
          cell.coveredPhase == run.order().phaseOf(access.node))
        continue;
      findIn(run, cell.writes, access, offset, visit);
      if (access.writes)
        findIn(run, cell.reads, access, offset, visit);
      if (isKept)
        keep(run, cell, access);
    }
    if (D::kSymbolic && isKept) {
      auto &runs = access.writes ? own.writeRuns : own.readRuns;
      if (!runs.empty() && runs.back().access == access &&
          runs.back().offset + runs.back().bytes == at.offset)
        runs.back().bytes += bytes;
      else
        runs.push_back({access, at.offset, bytes});
    }
  }

  /// Whether a read at `node` may be ordered after a logged write to its bytes.
  bool mayFollowWrite(Run<D> &run, NodeId node, Address<Word> at,
                      unsigned bytes) const {
    for (const Root &root : roots)
      for (const Contiguous &write : root.writeRuns)
        if (!run.d.isFalse(run.order().precedes(write.access.node, node,
                                                Scope::WorkgroupMemory)) &&
            !run.d.isFalse(rangesMeet<D, Word>(run.d, {root.root, write.offset},
                                               write.bytes, at, bytes)))
          return true;
    return false;
  }

  bool hasWritesAtOtherRoots(Word word) const {
    return llvm::any_of(roots, [&](const Root &root) {
      return root.root != word && !root.writeRuns.empty();
    });
  }

  /// Calls `visit` on every logged access.
  template <typename Visit>
  void forEach(Visit visit) const {
    auto visitCell = [&](const Cell &cell) {
      llvm::for_each(cell.writes, visit);
      llvm::for_each(cell.reads, visit);
    };
    for (const Root &root : roots) {
      llvm::for_each(root.first, visitCell);
      llvm::for_each(llvm::make_second_range(root.others), visitCell);
    }
  }

  bool empty() const { return roots.empty(); }

  void clear() { roots.clear(); }

private:
  struct Cell {
    /// See phaseCoveredBy().
    uint64_t coveredPhase = 0;
    llvm::SmallVector<Entry, 1> writes, reads;
  };

  struct Contiguous {
    Entry access;
    int64_t offset, bytes;
  };

  struct Root {
    Word root;
    /// By offset, in granules. The start of an allocation is hot, and not
    /// hashed.
    std::vector<Cell> first;
    llvm::DenseMap<int64_t, Cell> others;
    std::vector<Contiguous> writeRuns, readRuns;

    LLVM_ATTRIBUTE_ALWAYS_INLINE Cell &cellAt(int64_t index) {
      constexpr uint64_t kFirstCells = 2048;
      if (static_cast<uint64_t>(index) < first.size())
        return first[index];
      if (static_cast<uint64_t>(index) >= kFirstCells)
        return others[index];
      first.resize(index + 1);
      return first.back();
    }
  };

  LLVM_ATTRIBUTE_ALWAYS_INLINE Root &rootFor(Word word) {
    for (Root &root : roots)
      if (root.root == word)
        return root;
    roots.emplace_back().root = word;
    return roots.back();
  }

  /// Two reads by different threads of one phase stand in for all further ones:
  /// without atomics, whatever is unordered with a third is unordered with one
  /// of them. Gives that phase, or 0.
  static uint64_t phaseCoveredBy(Run<D> &run, llvm::ArrayRef<Entry> reads) {
    if (D::kSymbolic || reads.size() < 2 || !run.program.atomics.empty())
      return 0;
    const NodeId a = reads.back().node, b = reads[reads.size() - 2].node;
    const Order<D> &order = run.order();
    return order[a].thread != order[b].thread &&
                   order.phaseOf(a) == order.phaseOf(b)
               ? order.phaseOf(a)
               : 0;
  }

  static void keep(Run<D> &run, Cell &cell, const Entry &access) {
    // Whatever conflicts with an access that precedes such a write conflicts
    // with the write too. No weaker access can stand in for another.
    if (access.writes && !access.isAtomic() && access.stored == 0 &&
        run.d.isTrue(access.when)) {
      auto isBefore = [&](const Entry &earlier) {
        return run.d.isTrue(
            run.order().precedes(earlier.node, access.node, earlier.scope));
      };
      llvm::erase_if(cell.writes, isBefore);
      llvm::erase_if(cell.reads, isBefore);
    }
    auto &list = access.writes ? cell.writes : cell.reads;
    if (list.empty() || !(list.back() == access))
      list.push_back(access);
    cell.coveredPhase = access.writes ? 0 : phaseCoveredBy(run, cell.reads);
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE static Word
  unordered(Run<D> &run, const Entry &earlier, const Entry &later) {
    D &d = run.d;
    const Word ordered =
        run.order().precedes(earlier.node, later.node, earlier.scope);
    if (d.isTrue(ordered))
      return d.truth(false);
    const Word bothRun = d.both(earlier.when, later.when);
    return d.butNot(bothRun, d.assume(bothRun, ordered));
  }

  template <typename Visit>
  LLVM_ATTRIBUTE_ALWAYS_INLINE static void
  findIn(Run<D> &run, llvm::ArrayRef<Entry> entries, const Entry &access,
         int64_t offset, Visit &visit) {
    run.spend(entries.size() / 8);
    for (const Entry &earlier : entries)
      if (const Word when = unordered(run, earlier, access);
          LLVM_UNLIKELY(!run.d.isFalse(when)))
        visit(earlier, when, std::optional(offset));
  }

  /// Unlike cells, runs are never dropped, so they stand for every access.
  template <typename Visit>
  void findAcrossRoots(Run<D> &run, const Root &root, const Entry &access,
                       Address<Word> at, unsigned bytes, Visit &visit) {
    D &d = run.d;
    auto scan = [&](llvm::ArrayRef<Contiguous> runs) {
      run.spend(runs.size());
      for (const Contiguous &earlier : runs) {
        const Word when = unordered(run, earlier.access, access);
        if (d.isFalse(when))
          continue;
        const Word meet = rangesMeet<D, Word>(d, {root.root, earlier.offset},
                                              earlier.bytes, at, bytes);
        if (const Word conflict = d.both(when, meet); !d.isFalse(conflict))
          visit(earlier.access, conflict, std::optional<int64_t>());
      }
    };
    scan(root.writeRuns);
    if (access.writes)
      scan(root.readRuns);
  }

  llvm::SmallVector<Root, 1> roots;
};

} // namespace memproof::oracle
