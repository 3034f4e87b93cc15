// Both sides have the narrow product, and only the target uses it.

// OPTIONS: --alias=none --max-steps=1000000
// EXPECT: unknown

func.func @f(%arg0: index, %arg1: memref<?xi32>) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %c12_i32 = arith.constant 12 : i32
  %c12_i64 = arith.constant 12 : i64
  %0 = scf.for %arg2 = %c0 to %arg0 step %c1 iter_args(%arg3 = %c0_i64) -> (i64) {
    %1 = arith.index_cast %arg2 : index to i64
    %2 = arith.trunci %1 : i64 to i32
    %3 = arith.muli %2, %c12_i32 : i32
    %4 = arith.extsi %3 : i32 to i64
    %5 = arith.muli %1, %c12_i64 : i64
    %6 = arith.addi %arg3, %5 : i64
    scf.yield %6 : i64
  }
  return %0 : i64
}

// -----

func.func @f(%arg0: index, %arg1: memref<?xi32>) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %c12_i32 = arith.constant 12 : i32
  %c12_i64 = arith.constant 12 : i64
  %0 = scf.for %arg2 = %c0 to %arg0 step %c1 iter_args(%arg3 = %c0_i64) -> (i64) {
    %1 = arith.index_cast %arg2 : index to i64
    %2 = arith.trunci %1 : i64 to i32
    %3 = arith.muli %2, %c12_i32 : i32
    %4 = arith.extsi %3 : i32 to i64
    %5 = arith.muli %1, %c12_i64 : i64
    %6 = arith.addi %arg3, %4 : i64
    scf.yield %6 : i64
  }
  return %0 : i64
}
