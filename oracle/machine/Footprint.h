// Sets of bytes, and the condition under which two of them meet.
#pragma once

#include "oracle/machine/Run.h"

#include "llvm/ADT/MapVector.h"

namespace memproof::oracle {

/// Whether `aBytes` bytes at `a` and `bBytes` bytes at `b` share one.
template <typename D, typename Word>
Word rangesMeet(D &d, Address<Word> a, int64_t aBytes, Address<Word> b,
                int64_t bBytes) {
  if (a.root == b.root)
    return d.truth(a.offset < b.offset + bBytes &&
                   b.offset < a.offset + aBytes);
  const Word distance =
      d.add(d.distance(a.root, b.root), d.index(a.offset - b.offset));
  return d.below(d.add(distance, d.index(aBytes - 1)),
                 d.index(aBytes + bBytes - 1));
}

template <typename D>
class Footprint {
  using Word = typename D::Word;

public:
  void add(unsigned space, Address<Word> at, int64_t bytes, Word when) {
    Group &group = groups[{space, at.root}];
    if (!group.pieces.empty() && group.pieces.back().when == when &&
        group.pieces.back().end() == at.offset)
      group.pieces.back().bytes += bytes;
    else
      group.pieces.push_back({at.offset, bytes, when});
    group.longest = std::max(group.longest, group.pieces.back().bytes);
  }

  /// Sorts `other`.
  Word meets(Run<D> &run, Footprint &other) const {
    D &d = run.d;
    Word result = d.truth(false);
    for (auto &[theirKey, theirs] : other.groups) {
      llvm::sort(theirs.pieces, [](const Piece &a, const Piece &b) {
        return a.offset < b.offset;
      });
      for (const auto &[ourKey, ours] : groups) {
        if (ourKey.first != theirKey.first)
          continue;
        for (const Piece &a : ours.pieces) {
          llvm::ArrayRef<Piece> near = theirs.pieces;
          if (ourKey == theirKey)
            near = within(near, a.offset - theirs.longest, a.end());
          run.spend(near.size());
          if (run.isStopped())
            return result;
          for (const Piece &b : near)
            result = d.either(
                result, d.both(d.both(a.when, b.when),
                               rangesMeet<D, Word>(
                                   d, {ourKey.second, a.offset}, a.bytes,
                                   {theirKey.second, b.offset}, b.bytes)));
        }
      }
    }
    return result;
  }

private:
  struct Piece {
    int64_t offset, bytes;
    Word when;
    int64_t end() const { return offset + bytes; }
  };

  struct Group {
    llvm::SmallVector<Piece, 2> pieces;
    int64_t longest = 0;
  };

  static llvm::ArrayRef<Piece> within(llvm::ArrayRef<Piece> sorted,
                                      int64_t begin, int64_t end) {
    auto firstFrom = [&](int64_t offset) {
      return llvm::partition_point(
          sorted, [&](const Piece &piece) { return piece.offset < offset; });
    };
    return {firstFrom(begin), firstFrom(end)};
  }

  /// By space and root.
  llvm::SmallMapVector<std::pair<unsigned, Word>, Group, 1> groups;
};

} // namespace memproof::oracle
