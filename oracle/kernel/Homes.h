// The meaning of tiles that are made of a buffer, as by `to_tensor restrict`.
//
// Such a tile is a copy, but a compiler may leave its cells in the buffer and
// update them there. A kernel has to be right either way, so the buffer is the
// tile's *home*, and this pass spells out what follows:
//
//  1. Slices, reshapes without gaps, and whatever a region passes the tile on
//     as, have the same home.
//  2. Reading a cell gives poison if its home has another value by then.
//  3. If the home is writable, an update works in place, and its result has
//     that home. It leaves poison in each cell that it writes, and marks it so
//     that rule 2 sees no change. A materialization leaves the new values.
//  4. An update copies instead if the old cells are still needed
//     (TileUses::isReadAfter), or if it runs in a thread that the tile comes
//     into from outside. A loop counts as updating the tile that it starts
//     from.
//  5. It is undefined to make a `restrict` tile of a buffer in which another is
//     still to be read, if either has a writer.
//
// A refutation has to stand under HomeRules::distrusts too, or it is `unknown`.
#pragma once

#include "oracle/kernel/Builder.h"

namespace memproof::oracle {

struct HomeRules {
  /// For the worst that bufferization may do to a source: a writable tile gives
  /// its whole home up at once, and no update is sure to copy.
  bool distrusts = false;
  /// The tiles of Summary::writtenTensors that keep their homes even so.
  llvm::ArrayRef<bool> unwritten;
  /// Rule 2 gives a fault, which has a location, and not poison.
  bool faultsOnChange = false;
  /// A tile that is materialized in its own home is to last there, so later
  /// updates copy it.
  bool keepsWriteBacks = true;
};

/// Rewrites the finished kernel of `builder`.
std::optional<Unsupported> expandHomes(Builder &builder,
                                       const HomeRules &rules);

} // namespace memproof::oracle
