// MLIR does not say whether a counter may pass the largest integer. The `while` wraps
// around.
// Reduced from: memproof gen --alias=none --profile loops --seed 19

// PIPELINE: scf-for-to-while
// OPTIONS: --alias=none
// EXPECT: unknown

module {
  func.func @kernel(%arg0: memref<1x1xi32> {llvm.noalias}) {
    %c2_i8 = arith.constant 2 : i8
    %c1_i8 = arith.constant 1 : i8
    %c0_i32 = arith.constant 0 : i32
    %c127_i8 = arith.constant 127 : i8
    %c0 = arith.constant 0 : index
    %0 = scf.for %arg1 = %c1_i8 to %c2_i8 step %c127_i8 iter_args(%arg2 = %c0_i32) -> (i32)  : i8 {
      %1 = arith.extsi %arg1 : i8 to i32
      scf.yield %1 : i32
    }
    memref.store %0, %arg0[%c0, %c0] : memref<1x1xi32>
    return
  }
}
