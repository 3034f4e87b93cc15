// A store of the producer runs in each iteration of the consumer, and overwrites what that has
// stored.
// Reduced from: memproof gen --alias=none --profile stages --seed 249078323773395

// PIPELINE: affine-loop-fusion
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1x2xi32> {llvm.noalias}) {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    affine.for %arg1 = 0 to 1 {
      affine.store %c0_i32, %arg0[0, 0] : memref<1x2xi32>
    }
    affine.for %arg1 = 0 to 2 {
      %0 = affine.load %arg0[0, %arg1] : memref<1x2xi32>
      %1 = arith.xori %0, %c1_i32 : i32
      affine.store %1, %arg0[0, %arg1] : memref<1x2xi32>
    }
    return
  }
}
