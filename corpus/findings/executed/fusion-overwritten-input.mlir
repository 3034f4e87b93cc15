// The slice of the producer reads a cell after the consumer has overwritten it.
// Reduced from: memproof gen --alias=none --profile stages --seed 179053498636024

// PIPELINE: affine-loop-fusion
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<3xi32> {llvm.noalias}, %arg1: memref<4xi32> {llvm.noalias}) {
    affine.for %arg2 = 1 to 4 {
      %0 = affine.load %arg0[%arg2 - 1] : memref<3xi32>
      affine.store %0, %arg1[%arg2] : memref<4xi32>
    }
    affine.for %arg2 = 0 to 3 {
      %0 = affine.load %arg1[%arg2 + 1] : memref<4xi32>
      affine.store %0, %arg0[2] : memref<3xi32>
    }
    return
  }
}
