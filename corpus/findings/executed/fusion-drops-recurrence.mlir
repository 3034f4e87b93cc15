// The slice has only the steps of a recurrence that the consumer reads, not those that they
// are computed from.
// Reduced from: memproof gen --alias=none --profile stages --seed 126602149003105

// PIPELINE: affine-loop-fusion
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1x1xi32> {llvm.noalias}) {
    %c0_i32 = arith.constant 0 : i32
    %alloc = memref.alloc() : memref<3xi32>
    affine.store %c0_i32, %alloc[0] : memref<3xi32>
    affine.for %arg1 = 1 to 3 {
      %0 = affine.load %alloc[%arg1 - 1] : memref<3xi32>
      affine.store %0, %alloc[%arg1] : memref<3xi32>
    }
    affine.for %arg1 = 0 to 1 {
      %0 = affine.load %alloc[2] : memref<3xi32>
      affine.store %0, %arg0[0, 0] : memref<1x1xi32>
    }
    return
  }
}
