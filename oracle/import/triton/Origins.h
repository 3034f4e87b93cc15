// Which arguments of a Triton kernel each of its pointers can come from.
#pragma once

#include "ir/triton/TritonOps.h"

#include "llvm/ADT/SetVector.h"

namespace memproof::oracle::tt {

/// The positions of parameters.
using Allocations = llvm::SmallSetVector<unsigned, 2>;

/// Adds to `origins`, which has the arguments of `kernel`, every value that is
/// derived from those.
void followPointers(triton::FuncOp kernel,
                    llvm::DenseMap<mlir::Value, Allocations> &origins);

} // namespace memproof::oracle::tt
