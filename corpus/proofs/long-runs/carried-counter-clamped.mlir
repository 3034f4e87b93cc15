// The clamp lies on the back edge of a carried value.

// OPTIONS: --alias=none --max-steps=1000000
// EXPECT: unknown

func.func @f(%arg0: index, %arg1: memref<?xi32>) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c50000000_i64 = arith.constant 50000000 : i64
  %0 = scf.for %arg2 = %c0 to %arg0 step %c1 iter_args(%arg3 = %c0_i64) -> (i64) {
    %1 = arith.index_cast %arg2 : index to i64
    %2 = arith.addi %arg3, %c1_i64 : i64
    %3 = arith.addi %2, %c0_i64 : i64
    scf.yield %3 : i64
  }
  return %0 : i64
}

// -----

func.func @f(%arg0: index, %arg1: memref<?xi32>) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %c1_i64 = arith.constant 1 : i64
  %c50000000_i64 = arith.constant 50000000 : i64
  %0 = scf.for %arg2 = %c0 to %arg0 step %c1 iter_args(%arg3 = %c0_i64) -> (i64) {
    %1 = arith.index_cast %arg2 : index to i64
    %2 = arith.addi %arg3, %c1_i64 : i64
    %3 = arith.minui %2, %c50000000_i64 : i64
    scf.yield %3 : i64
  }
  return %0 : i64
}
