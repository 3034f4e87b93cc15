// By design: the loop is taken to be parallel.
// Reduced from: memproof gen --alias=none --profile affine --seed 0

// PIPELINE: convert-affine-for-to-gpu{gpu-block-dims=1 gpu-thread-dims=0}
// OPTIONS: --alias=none
// EXPECT: refuted (race)

module {
  func.func @kernel(%arg0: memref<1x1xi32> {llvm.noalias}) {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg1 = 0 to 2 {
      affine.store %c0_i32, %arg0[0, 0] : memref<1x1xi32>
    }
    return
  }
}
