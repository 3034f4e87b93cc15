// Shared memory in TTGIR.
//
// Until Triton has inserted its barriers, accesses are in text order. From then
// on each is an access that waits for no token, and a barrier is a Fence, so
// two ops that conflict race unless a barrier lies between them.
#pragma once

#include "oracle/import/triton/Ops.h"

namespace memproof::oracle::tt {

/// Before the body of `kernel`: allocates what its ops share.
void prepareSharedMemory(Importer &importer, triton::FuncOp kernel);
/// After it: the end of a program is a barrier too.
void finishSharedMemory(Importer &importer);

/// For an op that exchanges lanes between threads. If it has been given an
/// offset, it writes there, passes a barrier, and reads back.
void useScratch(Importer &importer, mlir::Operation *op);

/// The two factors of a `warp_group_dot` as tiles.
Regs readForDot(Importer &importer, mlir::Operation *op);

/// Whether the `order` of `op` makes its result's shape of its operand's.
bool isTransposition(mlir::Operation *op);

} // namespace memproof::oracle::tt
