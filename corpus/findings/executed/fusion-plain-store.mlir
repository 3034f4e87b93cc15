// Loops are reordered by the dependences of affine accesses alone; the `memref.store` of the
// producer is not seen.
// Reduced from: memproof gen --alias=none --profile stages --seed 227381776771503

// PIPELINE: affine-loop-fusion
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1x1xi32> {llvm.noalias}, %arg1: memref<2xi32> {llvm.noalias}) {
    %c1_i32 = arith.constant 1 : i32
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg2 = 0 to 2 {
      memref.store %c1_i32, %arg1[%c0] : memref<2xi32>
      affine.store %c0_i32, %arg1[%arg2] : memref<2xi32>
    }
    affine.for %arg2 = 0 to 1 {
      %0 = affine.load %arg1[0] : memref<2xi32>
      affine.store %0, %arg0[0, 0] : memref<1x1xi32>
    }
    return
  }
}
