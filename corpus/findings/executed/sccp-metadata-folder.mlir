// Constant propagation calls the folder of `memref.extract_strided_metadata`, which inserts
// constants. The analysis never visits them, and takes live code for dead.
// Reduced from: memproof gen --alias=none --profile scf --seed 3495

// PIPELINE: sccp
// OPTIONS: --alias=none
// EXPECT: refuted (value)

module {
  func.func @kernel(%arg0: memref<1xi64> {llvm.noalias}) -> i64 {
    %c0_i64 = arith.constant 0 : i64
    %c1_i64 = arith.constant 1 : i64
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg1 = %c0 to %c1 step %c1 iter_args(%arg2 = %c1_i64) -> (i64) {
      %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<1xi64> -> memref<i64>, index, index, index
      %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%c0], sizes: [1], strides: [%strides] : memref<i64> to memref<1xi64, strided<[?], offset: ?>>
      %1 = arith.subi %c0_i64, %c0_i64 : i64
      scf.yield %1 : i64
    }
    return %0 : i64
  }
}
