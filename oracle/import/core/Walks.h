// Questions about all the ops within an op, a block or a region.
#pragma once

#include "mlir/IR/Operation.h"

namespace memproof::oracle {

/// Whether `root`, or an op at any depth in it, passes `test`.
template <typename Root>
bool hasOp(Root &root, llvm::function_ref<bool(mlir::Operation *)> test) {
  return root
      .walk([&](mlir::Operation *op) {
        return test(op) ? mlir::WalkResult::interrupt()
                        : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

} // namespace memproof::oracle
