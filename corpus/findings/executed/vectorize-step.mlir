// The lanes of a vector lie side by side, whatever the step of the loop.
// Reduced from: memproof gen --alias=none --profile widths --seed 287
// Then edited, so that it has whole vectors only.

// PIPELINE: affine-super-vectorize{virtual-vector-size=2}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<4xi32> {llvm.noalias}) {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg1 = 0 to 4 step 2 {
      affine.store %c0_i32, %arg0[%arg1] : memref<4xi32>
    }
    return
  }
}
