// The front ends that are always there.
#include "oracle/import/core/Types.h"
#include "oracle/import/llvm/Pointers.h"
#include "oracle/import/rewrites/Rewrites.h"
#include "oracle/import/tile/Tile.h"
#include "oracle/import/triton/Triton.h"
#include "oracle/import/upstream/Upstream.h"

using namespace memproof::oracle;

Registry &Registry::get() {
  static Registry registry = [] {
    Registry all;
    addBuiltinTypes(all);
    addUpstreamFrontEnd(all);
    addLlvmFrontEnd(all);
    addStandInOps(all);
    addTileFrontEnd(all);
    addTritonFrontEnd(all);
    return all;
  }();
  return registry;
}
