// The private buffer holds only the cells that the slice writes, but the consumer reads all
// of its cells from there.
// Reduced from: memproof gen --alias=none --profile affine --seed 111931763625965

// PIPELINE: affine-loop-fusion
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel(%arg0: memref<2x2xi64> {llvm.noalias}) {
    %c0_i64 = arith.constant 0 : i64
    affine.for %arg1 = 0 to 2 {
      affine.store %c0_i64, %arg0[%arg1, 0] : memref<2x2xi64>
    }
    affine.for %arg1 = 0 to 2 {
      %0 = affine.load %arg0[0, (%arg1 + 1) floordiv 2] : memref<2x2xi64>
    }
    return
  }
}
