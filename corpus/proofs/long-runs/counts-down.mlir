// A carried value starts large, and is compared with zero.

// OPTIONS: --alias=none --max-steps=1000000
// EXPECT: unknown

func.func @f(%arg0: index, %arg1: memref<256xi32>, %arg2: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c255 = arith.constant 255 : index
  %c30000000 = arith.constant 30000000 : index
  %c0_i32 = arith.constant 0 : i32
  %c7_i32 = arith.constant 7 : i32
  %0 = scf.for %arg3 = %c0 to %arg0 step %c1 iter_args(%arg4 = %c30000000) -> (index) {
    %1 = arith.andi %arg3, %c255 : index
    %2 = memref.load %arg1[%1] : memref<256xi32>
    %3 = arith.cmpi slt, %arg4, %c0 : index
    %4 = arith.subi %arg4, %c1 : index
    %5 = arith.addi %2, %c0_i32 : i32
    memref.store %5, %arg2[] : memref<i32>
    scf.yield %4 : index
  }
  return
}

// -----

func.func @f(%arg0: index, %arg1: memref<256xi32>, %arg2: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c255 = arith.constant 255 : index
  %c30000000 = arith.constant 30000000 : index
  %c0_i32 = arith.constant 0 : i32
  %c7_i32 = arith.constant 7 : i32
  %0 = scf.for %arg3 = %c0 to %arg0 step %c1 iter_args(%arg4 = %c30000000) -> (index) {
    %1 = arith.andi %arg3, %c255 : index
    %2 = memref.load %arg1[%1] : memref<256xi32>
    %3 = arith.cmpi slt, %arg4, %c0 : index
    %4 = arith.subi %arg4, %c1 : index
    %5 = arith.select %3, %c7_i32, %2 : i32
    memref.store %5, %arg2[] : memref<i32>
    scf.yield %4 : index
  }
  return
}
