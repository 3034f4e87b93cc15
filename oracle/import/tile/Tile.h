// The front end for our own `tile` dialect.
#pragma once

#include "oracle/import/core/Registry.h"

namespace memproof::oracle {

void addTileFrontEnd(Registry &registry);
void addTileValueOps(Registry &registry);

/// Imports the body of an entry point that has the attribute `tile.kernel`.
void runTileKernel(Importer &importer, mlir::FunctionOpInterface function,
                   const Items &arguments);

} // namespace memproof::oracle
