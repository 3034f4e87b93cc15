// The values that a loop carries, but hands on as it got them. Bufferization
// leaves many: each part of a memref that was a tensor among the `iter_args`.
#pragma once

#include "oracle/program/Program.h"

#include "llvm/ADT/DenseSet.h"

namespace memproof::oracle::dataflow {

/// Those of Loop::carried, over all `for` loops.
llvm::DenseSet<Reg> findInvariants(const Program &program);

} // namespace memproof::oracle::dataflow
