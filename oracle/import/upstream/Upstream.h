// The front end for MLIR's own dialects. Each file adds the ops of one concern.
#pragma once

#include "oracle/import/core/Registry.h"

namespace memproof::oracle {

void addUpstreamFrontEnd(Registry &registry);

void addAddressOps(Registry &registry);
void addAffineOps(Registry &registry);
void addAsyncCopyOps(Registry &registry);
void addBarrierObjectOps(Registry &registry);
void addBufferizationOps(Registry &registry);
void addConstantOps(Registry &registry);
void addControlOps(Registry &registry);
void addFloatOps(Registry &registry);
void addFunctionOps(Registry &registry);
void addGpuOps(Registry &registry);
void addIntegerOps(Registry &registry);
void addLinalgOps(Registry &registry);
void addMatrixOps(Registry &registry);
void addMemoryOps(Registry &registry);
void addParallelOps(Registry &registry);
void addSmallFloats(Registry &registry);
void addStreamOps(Registry &registry);
void addSubgroupOps(Registry &registry);
void addTensorOps(Registry &registry);
void addVectorMemoryOps(Registry &registry);
void addVectorOps(Registry &registry);
void addVectorReductionOps(Registry &registry);
void addViewOps(Registry &registry);

} // namespace memproof::oracle
