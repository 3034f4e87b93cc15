#include "fuzz/faults/Faults.h"

#include "fuzz/faults/Planting.h"
#include "ir/tile/TileOps.h"
#include "passes/support/Functions.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace memproof;

Step fuzz::impostor(StringRef pass, FunctionEdit edit) {
  return makeStep(pass.str(), [edit](ModuleOp module) {
    // There is no pass manager to load these, or to verify the result.
    module.getContext()
        ->loadDialect<arith::ArithDialect, gpu::GPUDialect,
                      memref::MemRefDialect, scf::SCFDialect,
                      tile::TileDialect>();
    forEachFunction(module, edit);
    return verify(module);
  });
}

ArrayRef<fuzz::PlantedFault> fuzz::plantedFaults() {
  static const std::vector<PlantedFault> all = [] {
    std::vector<PlantedFault> faults;
    for (const ArrayRef<PlantedFault> group :
         {aliasFaults(), tokenFaults(), arenaFaults(), loweringFaults(),
          promotionFaults(), scalarFaults(), asyncFaults()})
      llvm::copy(group, std::back_inserter(faults));
    return faults;
  }();
  return all;
}
