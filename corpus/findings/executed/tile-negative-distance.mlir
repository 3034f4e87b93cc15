// `isTilingValid` rejects a dependence only if its distances are several and all negative.
// Reduced from: memproof gen --alias=none --profile affine --seed 86

// PIPELINE: affine-loop-tile{tile-size=2}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<4xi16> {llvm.noalias}) {
    %c2_i16 = arith.constant 2 : i16
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 3 {
        %0 = affine.load %arg0[3] : memref<4xi16>
        %1 = arith.muli %0, %c2_i16 : i16
        affine.store %1, %arg0[%arg2 + 1] : memref<4xi16>
      }
    }
    return
  }
}
