// Which memory the threads of a block share.
//
// An allocation in workgroup memory is not made anew when it runs. As GPUs
// reserve that memory before a kernel starts, the op stands for one buffer in
// each block: all threads, and all trips of a loop, get the same one, and a
// copy of the op gives another.
#pragma once

#include "ir/contract/Contract.h"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace memproof {

/// Whether `memref` is a buffer that a launch or a `gpu.func` declares.
bool isAttribution(mlir::Value memref);

/// Whether `op` allocates workgroup memory. It need not stand in a launch,
/// since its function may be called from one.
bool isSharedAllocation(mlir::Operation *op);

/// An op in `root` that must not be duplicated, as the copies would have
/// separate workgroup memory: a shared allocation, a barrier object, or a call
/// that may lead to one.
mlir::Operation *findSharedAllocation(mlir::Operation *root);

} // namespace memproof
