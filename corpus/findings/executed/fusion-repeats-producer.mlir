// A slice of a producer that overwrites its own input runs again in the consumer, while the
// producer stays.
// Reduced from: memproof gen --alias=none --profile affine --seed 5

// PIPELINE: affine-loop-fusion{mode=producer}
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<2xi32> {llvm.noalias}) {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg1 = 0 to 2 {
      %0 = affine.load %arg0[0] : memref<2xi32>
      %1 = arith.subi %c0_i32, %0 : i32
      affine.store %1, %arg0[%arg1] : memref<2xi32>
    }
    affine.for %arg1 = 0 to 1 {
      %0 = affine.load %arg0[0] : memref<2xi32>
      affine.store %0, %arg0[0] : memref<2xi32>
    }
    return
  }
}
