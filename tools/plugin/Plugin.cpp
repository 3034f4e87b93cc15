// Our dialects and passes, for a stock mlir-opt to load.
#include "ir/contract/Contract.h"
#include "ir/tile/TileOps.h"
#include "passes/Passes.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace memproof;

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "memproof", MEMPROOF_VERSION,
          [](mlir::DialectRegistry *registry) {
            registry->insert<MemproofDialect, tile::TileDialect>();
          }};
}

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "memproof", MEMPROOF_VERSION,
          registerPasses};
}
