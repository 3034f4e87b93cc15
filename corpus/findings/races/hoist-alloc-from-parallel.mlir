// An allocation is hoisted from `affine.parallel`, so the iterations share it.
// Reduced from: memproof gen --alias=none --profile grids --seed 468

// PIPELINE: buffer-loop-hoisting
// OPTIONS: --alias=none
// EXPECT: refuted (race)

module {
  func.func @kernel(%arg0: memref<1xi32> {llvm.noalias}) {
    affine.parallel (%arg1) = (0) to (2) {
      %alloca = memref.alloca() : memref<1xi32>
      memref.copy %arg0, %alloca : memref<1xi32> to memref<1xi32>
    }
    return
  }
}
