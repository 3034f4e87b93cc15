// The values of a run on whole tiles.
#pragma once

#include "oracle/symbolic/Term.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <deque>
#include <functional>

namespace memproof::oracle::tiles {

using Point = llvm::ArrayRef<Term>;
using Sizes = llvm::SmallVector<uint64_t, 4>;

struct Tile;

/// A scalar, or else a tile.
struct Item {
  Term bits, poison = Term::truth(false);
  const Tile *tile = nullptr;
  /// It stands for a value that the kernel is free to choose.
  bool isFree = false;
};
using Items = llvm::SmallVector<Item, 2>;

struct Tile {
  Sizes sizes;
  /// The point is inside it.
  std::function<Item(Point)> at;
};

/// Keeps the tiles of one run.
class Tiles {
public:
  Item make(Sizes sizes, std::function<Item(Point)> at) {
    return {{}, {}, &all.emplace_back(std::move(sizes), std::move(at))};
  }

private:
  std::deque<Tile> all;
};

} // namespace memproof::oracle::tiles
