// The kernels that have a generator of their own. Each of these functions emits
// the whole entry point.
#pragma once

namespace memproof::fuzz {

class AllocationStatements;
class Buffers;
class CellStatements;
class KernelBuilder;
class Scalars;
class Statements;

void emitAffineKernel(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                      Statements &statements);
void emitTensorKernel(KernelBuilder &kernel, Scalars &scalars);
void emitLinalgKernel(KernelBuilder &kernel, Scalars &scalars);
void emitVectorKernel(KernelBuilder &kernel, Scalars &scalars);
void emitBarrierKernel(KernelBuilder &kernel, Scalars &scalars);
void emitGridKernel(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                    Statements &statements, AllocationStatements &allocations);
void emitLaunchKernel(KernelBuilder &kernel, Scalars &scalars);
void emitMessageKernel(KernelBuilder &kernel, Scalars &scalars);
void emitLoopKernel(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                    Statements &statements, CellStatements &cells);
void emitNestedLaunchKernel(KernelBuilder &kernel, Scalars &scalars);
void emitIntegerKernel(KernelBuilder &kernel);
void emitFloatKernel(KernelBuilder &kernel);
void emitPromotionKernel(KernelBuilder &kernel, Scalars &scalars);
void emitStagedKernel(KernelBuilder &kernel, Buffers &buffers, Scalars &scalars,
                      Statements &statements);
void emitWorkgroupKernel(KernelBuilder &kernel, Scalars &scalars);
void emitSharingKernel(KernelBuilder &kernel, Scalars &scalars);
void emitPipelinedKernel(KernelBuilder &kernel, Scalars &scalars);
void emitUnpipelinedKernel(KernelBuilder &kernel, Scalars &scalars);
void emitDmaKernel(KernelBuilder &kernel, Scalars &scalars);
void emitSubgroupKernel(KernelBuilder &kernel, Scalars &scalars);
void emitAllReduceKernel(KernelBuilder &kernel, Scalars &scalars);
void emitLookalikeKernel(KernelBuilder &kernel);
void emitWidthKernel(KernelBuilder &kernel);
void emitCounterKernel(KernelBuilder &kernel);

} // namespace memproof::fuzz
