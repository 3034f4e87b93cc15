// A loop that reads one argument and writes another becomes parallel.
// Reduced from: memproof gen --profile affine --seed 48

// PIPELINE: affine-parallelize
// EXPECT: refuted (race), needs overlap
// EXPECT: proved with --alias=none

module {
  func.func @kernel(%arg0: memref<2xi64>, %arg1: memref<1xi64>) {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg1[0] : memref<1xi64>
      affine.store %0, %arg0[%arg2] : memref<2xi64>
    }
    return
  }
}
