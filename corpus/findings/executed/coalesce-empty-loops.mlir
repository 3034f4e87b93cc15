// The trip counts of two empty loops are negative, and their product is positive.
// Reduced from: memproof gen --alias=none --profile grids --seed x547948eb853246c45c96db78d77daf50c2175506b4620f1a577b9bba35bab968eb3588b3dbbe8bdbfa931076a58d7f00e82aa2221cd9758997698fe665a3dc92463aeb5aa43d5a2ec0d12e9d490163dc5e61d7b8e2209c7d3dec6b18eee775c4110caa96f360d17a

// PIPELINE: affine-loop-coalescing
// OPTIONS: --alias=none
// EXPECT: refuted (undefined)

module {
  func.func @kernel(%arg0: memref<1x1xi32> {llvm.noalias}, %arg1: index) {
    %c0_i32 = arith.constant 0 : i32
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = arith.minsi %c0, %c0 : index
    %1 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %c0_i32) -> (i32) {
      %2 = scf.for %arg4 = %c1 to %0 step %c1 iter_args(%arg5 = %arg3) -> (i32) {
        %3 = memref.load %arg0[%c0, %c1] : memref<1x1xi32>
        scf.yield %3 : i32
      }
      scf.yield %2 : i32
    }
    return
  }
}
