// The count is compared as a float.

// OPTIONS: --alias=none --max-steps=1000000
// EXPECT: unknown

func.func @f(%arg0: index, %arg1: memref<256xi32>, %arg2: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c255 = arith.constant 255 : index
  %c0_i32 = arith.constant 0 : i32
  %c7_i32 = arith.constant 7 : i32
  %cst = arith.constant 3.000000e+07 : f32
  %0 = scf.for %arg3 = %c0 to %arg0 step %c1 iter_args(%arg4 = %c0) -> (index) {
    %1 = arith.andi %arg3, %c255 : index
    %2 = memref.load %arg1[%1] : memref<256xi32>
    %3 = arith.index_cast %arg3 : index to i64
    %4 = arith.sitofp %3 : i64 to f32
    %5 = arith.cmpf ogt, %4, %cst : f32
    %6 = arith.addi %arg4, %c0 : index
    %7 = arith.addi %2, %c0_i32 : i32
    memref.store %7, %arg2[] : memref<i32>
    scf.yield %6 : index
  }
  return
}

// -----

func.func @f(%arg0: index, %arg1: memref<256xi32>, %arg2: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c255 = arith.constant 255 : index
  %c0_i32 = arith.constant 0 : i32
  %c7_i32 = arith.constant 7 : i32
  %cst = arith.constant 3.000000e+07 : f32
  %0 = scf.for %arg3 = %c0 to %arg0 step %c1 iter_args(%arg4 = %c0) -> (index) {
    %1 = arith.andi %arg3, %c255 : index
    %2 = memref.load %arg1[%1] : memref<256xi32>
    %3 = arith.index_cast %arg3 : index to i64
    %4 = arith.sitofp %3 : i64 to f32
    %5 = arith.cmpf ogt, %4, %cst : f32
    %6 = arith.addi %arg4, %c0 : index
    %7 = arith.select %5, %c7_i32, %2 : i32
    memref.store %7, %arg2[] : memref<i32>
    scf.yield %6 : index
  }
  return
}
