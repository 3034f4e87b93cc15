// The trip counts of two empty loops are negative, and their product is positive.
// Reduced from: memproof gen --alias=none --profile grids --seed x547948eb853246c45c96db78d77daf50c2175506b4620f1a577b9bba35bab968eb3588b3dbbe8bdbfa931076a58d7f00e82aa2221cd9758997698fe665a3dc92463aeb5aa43d5a2ec0d12e9d490163dc5e61d7b8e2209c7d3dec6b18eee775c4110caa96f360d17a
// Then edited, so that execution shows the difference.

// PIPELINE: affine-loop-coalescing
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1x1xi32> {llvm.noalias}, %arg1: i32) {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %c0 = arith.constant 0 : index
    %0 = arith.minsi %c0_i32, %c0_i32 : i32
    scf.for %arg2 = %c0_i32 to %arg1 step %c1_i32 : i32 {
      scf.for %arg3 = %c1_i32 to %0 step %c1_i32 : i32 {
        memref.store %c0_i32, %arg0[%c0, %c0] : memref<1x1xi32>
      }
    }
    return
  }
}
