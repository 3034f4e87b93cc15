// Keeping `affine.apply` valid while its operands change.
#pragma once

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace memproof {

/// `affine.apply` takes any index for a symbol, except one that is an affine
/// dimension. Moving or folding an op can make its result one, which this hides
/// again behind a sum with zero.
inline void keepSymbolsValid(mlir::Operation *root) {
  using namespace mlir;
  root->walk([](affine::AffineApplyOp apply) {
    Region *scope = affine::getAffineScope(apply);
    for (OpOperand &use :
         apply->getOpOperands().drop_front(apply.getMap().getNumDims()))
      if (affine::isValidDim(use.get(), scope) &&
          !affine::isValidSymbol(use.get(), scope)) {
        OpBuilder b(apply);
        use.set(arith::AddIOp::create(
            b, apply.getLoc(), use.get(),
            arith::ConstantIndexOp::create(b, apply.getLoc(), 0)));
      }
  });
}

} // namespace memproof
