// A view is taken to share no cells with its source.
// Reduced from: memproof gen --alias=none --profile affine --seed 153

// PIPELINE: affine-parallelize
// OPTIONS: --alias=none
// EXPECT: refuted (race)

module {
  func.func @kernel(%arg0: memref<2xi64> {llvm.noalias}) {
    %subview = memref.subview %arg0[0] [2] [1] : memref<2xi64> to memref<2xi64, strided<[1]>>
    affine.for %arg1 = 0 to 2 {
      %0 = affine.load %arg0[0] : memref<2xi64>
      affine.store %0, %subview[%arg1] : memref<2xi64, strided<[1]>>
    }
    return
  }
}
