// Loops are reordered by the dependences of affine accesses alone; `memref.load` and
// `memref.store` are not seen.
// Reduced from: memproof gen --alias=none --profile affine --seed 525

// PIPELINE: affine-loop-tile{tile-size=2}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<4xi64> {llvm.noalias}) {
    %c3 = arith.constant 3 : index
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 3 {
        %0 = memref.load %arg0[%arg1] : memref<4xi64>
        %1 = arith.subi %c3, %arg2 : index
        memref.store %0, %arg0[%1] : memref<4xi64>
      }
    }
    return
  }
}
