// A subscript with a factor or a `mod` is taken to be contiguous.
// Reduced from: memproof gen --alias=none --profile affine --seed 111931763625927

// PIPELINE: affine-super-vectorize{virtual-vector-size=2}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<3xi32> {llvm.noalias}) {
    affine.for %arg1 = 0 to 2 {
      %0 = affine.load %arg0[%arg1 * 2] : memref<3xi32>
      affine.store %0, %arg0[%arg1] : memref<3xi32>
    }
    return
  }
}
