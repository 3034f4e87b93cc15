// The producer is erased, though its slice has only some of its iterations.
// Reduced from: memproof gen --alias=none --profile stages --seed 205566772265136

// PIPELINE: affine-loop-fusion
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1x3xi32> {llvm.noalias}) {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg1 = 0 to 1 {
      affine.for %arg2 = 0 to 3 {
        affine.store %c0_i32, %arg0[0, %arg2] : memref<1x3xi32>
      }
      affine.for %arg2 = 0 to 2 {
        %0 = affine.load %arg0[0, %arg2] : memref<1x3xi32>
      }
    }
    return
  }
}
