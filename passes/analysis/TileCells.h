// Which cells the lanes of a tile access touch.
//
// Its indices are carried up one view at a time, since the bounds of each view
// on the way may say more than an index does.
#pragma once

#include "ir/tile/TileOps.h"
#include "passes/analysis/Cells.h"

namespace memproof {

/// A superset of the indices of an access, in the furthest memref that they can
/// be followed to. The cells of that may coincide.
struct TileCells {
  mlir::TypedValue<mlir::MemRefType> base;
  /// One per dimension of the base. Their terms may be tiles.
  llvm::SmallVector<Cells::Span, 2> spans;

  using TermTest = llvm::function_ref<bool(const Cells::Span &)>;

  /// An index whose terms `areNeeded` keeps them, and the others are bounded by
  /// their views. It stops at a view that only ranges can be followed through.
  static TileCells withTerms(tile::AccessOpInterface access, IndexFacts &facts,
                             TermTest areNeeded);
  static TileCells asRanges(tile::AccessOpInterface access, IndexFacts &facts);
};

llvm::ConstantRange rangeOf(const Cells::Span &span, IndexFacts &facts);

} // namespace memproof
