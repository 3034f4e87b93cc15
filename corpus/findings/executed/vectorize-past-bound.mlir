// The last vector is not masked, so it writes past the bound of the loop.
// Reduced from: memproof gen --alias=none --profile affine --seed 5

// PIPELINE: affine-super-vectorize{virtual-vector-size=2}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<2xi32> {llvm.noalias}) {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg1 = 0 to 1 {
      affine.store %c0_i32, %arg0[%arg1] : memref<2xi32>
    }
    return
  }
}
