// The host's ops of `gpu`, which tokens may order.
#pragma once

#include "oracle/import/core/Importer.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace memproof::oracle {

/// Does `work` after the dependencies of `op`. If that gives a token, the host
/// does not wait for it.
void runInStream(Importer &importer, mlir::gpu::AsyncOpInterface op,
                 llvm::function_ref<void()> work);

} // namespace memproof::oracle
