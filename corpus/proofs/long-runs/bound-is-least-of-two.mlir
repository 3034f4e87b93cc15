// The loop grows only if a scalar and a size do, and the target clamps its counter.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

func.func @f(%arg0: index, %arg1: memref<?xi32>) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %c10000_i64 = arith.constant 10000 : i64
  %dim = memref.dim %arg1, %c0 : memref<?xi32>
  %0 = arith.minsi %arg0, %dim : index
  %1 = scf.for %arg2 = %c0 to %0 step %c1 iter_args(%arg3 = %c0_i64) -> (i64) {
    %2 = arith.index_cast %arg2 : index to i64
    %3 = arith.minui %2, %c10000_i64 : i64
    %4 = arith.addi %arg3, %2 : i64
    scf.yield %4 : i64
  }
  return %1 : i64
}

// -----

func.func @f(%arg0: index, %arg1: memref<?xi32>) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %c10000_i64 = arith.constant 10000 : i64
  %dim = memref.dim %arg1, %c0 : memref<?xi32>
  %0 = arith.minsi %arg0, %dim : index
  %1 = scf.for %arg2 = %c0 to %0 step %c1 iter_args(%arg3 = %c0_i64) -> (i64) {
    %2 = arith.index_cast %arg2 : index to i64
    %3 = arith.minui %2, %c10000_i64 : i64
    %4 = arith.addi %arg3, %3 : i64
    scf.yield %4 : i64
  }
  return %1 : i64
}
