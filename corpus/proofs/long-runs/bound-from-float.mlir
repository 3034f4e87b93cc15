// No integer sets the trip count, so no test can aim at the clamp.

// OPTIONS: --alias=none
// EXPECT: unknown

func.func @f(%arg0: index, %arg1: memref<?xi32>, %arg2: f32) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %c100_i64 = arith.constant 100 : i64
  %0 = arith.fptosi %arg2 : f32 to i64
  %1 = arith.index_cast %0 : i64 to index
  %2 = scf.for %arg3 = %c0 to %1 step %c1 iter_args(%arg4 = %c0_i64) -> (i64) {
    %3 = arith.index_cast %arg3 : index to i64
    %4 = arith.minui %3, %c100_i64 : i64
    %5 = arith.addi %arg4, %3 : i64
    scf.yield %5 : i64
  }
  return %2 : i64
}

// -----

func.func @f(%arg0: index, %arg1: memref<?xi32>, %arg2: f32) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c0_i64 = arith.constant 0 : i64
  %c100_i64 = arith.constant 100 : i64
  %0 = arith.fptosi %arg2 : f32 to i64
  %1 = arith.index_cast %0 : i64 to index
  %2 = scf.for %arg3 = %c0 to %1 step %c1 iter_args(%arg4 = %c0_i64) -> (i64) {
    %3 = arith.index_cast %arg3 : index to i64
    %4 = arith.minui %3, %c100_i64 : i64
    %5 = arith.addi %arg4, %4 : i64
    scf.yield %5 : i64
  }
  return %2 : i64
}
