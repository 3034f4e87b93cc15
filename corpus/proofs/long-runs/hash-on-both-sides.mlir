// Both sides take the counter modulo a large prime, which needs no test.

// OPTIONS: --alias=none
// EXPECT: bounded

func.func @f(%arg0: index, %arg1: memref<?xindex>, %arg2: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1000000007 = arith.constant 1000000007 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = scf.for %arg3 = %c0 to %arg0 step %c1 iter_args(%arg4 = %c0_i32) -> (i32) {
    %1 = memref.load %arg1[%arg3] : memref<?xindex>
    %2 = memref.load %arg2[%1] : memref<?xi32>
    %3 = arith.remui %arg3, %c1000000007 : index
    %4 = arith.index_cast %3 : index to i32
    %5 = arith.addi %4, %2 : i32
    %6 = arith.addi %arg4, %5 : i32
    scf.yield %6 : i32
  }
  return %0 : i32
}

// -----

func.func @f(%arg0: index, %arg1: memref<?xindex>, %arg2: memref<?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c1000000007 = arith.constant 1000000007 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.cmpi sgt, %arg0, %c0 : index
  %1 = scf.if %0 -> (i32) {
    %2 = memref.load %arg1[%c0] : memref<?xindex>
    %3 = memref.load %arg2[%2] : memref<?xi32>
    %4 = arith.remui %c0, %c1000000007 : index
    %5 = arith.index_cast %4 : index to i32
    %6 = arith.addi %5, %3 : i32
    %7 = arith.addi %c0_i32, %6 : i32
    %8 = scf.for %arg3 = %c1 to %arg0 step %c1 iter_args(%arg4 = %7) -> (i32) {
      %9 = memref.load %arg1[%arg3] : memref<?xindex>
      %10 = memref.load %arg2[%9] : memref<?xi32>
      %11 = arith.remui %arg3, %c1000000007 : index
      %12 = arith.index_cast %11 : index to i32
      %13 = arith.addi %12, %10 : i32
      %14 = arith.addi %arg4, %13 : i32
      scf.yield %14 : i32
    }
    scf.yield %8 : i32
  } else {
    scf.yield %c0_i32 : i32
  }
  return %1 : i32
}
