// The part of a memref that the threads of a block touch within one block of
// code, as a box that can be copied.
//
// An index is an anchor, which all threads share, plus terms that vary within
// small ranges: thread ids, counters, or anything else with bounds. Terms whose
// steps interlock share an axis, so `A[i*8 + k]` gives one axis and
// `B[k*8 + tx]`, with four threads, gives two.
#pragma once

#include "passes/analysis/Cells.h"
#include "passes/analysis/Effects.h"
#include "passes/promotion/Scope.h"

namespace memproof {

/// An access, with one index per dimension of its memref.
struct IndexedAccess {
  CellAccess access;
  Placement placement;
  llvm::SmallVector<Linear, 2> indices;
};

struct SharedTile {
  struct Axis {
    /// Of the base.
    unsigned dim;
    int64_t step, count;
  };
  struct Member {
    const IndexedAccess *access;
    /// One per axis.
    llvm::SmallVector<Linear, 2> coordinates;
  };

  mlir::TypedValue<mlir::MemRefType> base;
  /// It is filled once in each run of this block.
  mlir::Block *level;
  /// The indices in the base of its first cell.
  llvm::SmallVector<Linear, 2> origin;
  /// The slowest first.
  llvm::SmallVector<Axis, 2> axes;
  llvm::SmallVector<Member> members;

  /// The block is sure to touch, or to write, every cell.
  bool isTouchedWhole = false, isWrittenWhole = false;
  bool isWritten = false;
  /// Per dimension of the base: a cell may lie outside it.
  llvm::SmallVector<bool, 2> overhangs;
  /// An estimate of how many accesses it serves in one run of `level`.
  uint64_t accesses = 0;

  /// Both saturate.
  uint64_t cells() const;
  uint64_t bytes() const;
  /// It needs a flag per cell, to copy back only what was written.
  bool tracksWrites() const { return isWritten && !isWrittenWhole; }
};

struct TileSearch {
  std::vector<SharedTile> tiles;
  /// Their indices have no small bounds within the level.
  llvm::SmallVector<const IndexedAccess *> unbounded;
};

/// One tile for each base and anchor. All `accesses` lie inside `level`.
TileSearch findTiles(llvm::ArrayRef<const IndexedAccess *> accesses,
                     mlir::Block *level, BlockScope &scope);

/// Whether no two cells of the tile, in any blocks, are one cell of the base.
bool isPrivateToBlock(const SharedTile &tile, BlockScope &scope);

} // namespace memproof
