// The code that moves tiles to workgroup memory and back.
#pragma once

#include "passes/promotion/Tile.h"

namespace memproof {

/// Gives each tile a buffer, fills it, and redirects its members, which are
/// erased.
void stageTiles(llvm::ArrayRef<SharedTile> tiles, BlockScope &scope);

} // namespace memproof
