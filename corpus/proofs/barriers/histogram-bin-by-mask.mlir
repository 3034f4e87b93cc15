// Each thread makes the same load and the same atomic addition, with the bin
// found by a mask instead of a remainder.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%In: memref<4xi32>, %Hist: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %x = memref.load %In[%tx] : memref<4xi32>
    %low = arith.remui %x, %c2_i32 : i32
    %bin = arith.index_cast %low : i32 to index
    %old = memref.atomic_rmw addi %c1_i32, %Hist[%bin] : (i32, memref<2xi32>) -> i32
    gpu.terminator
  }
  return
}

// -----

func.func @k(%In: memref<4xi32>, %Hist: memref<2xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %x = memref.load %In[%tx] : memref<4xi32>
    %low = arith.andi %x, %c1_i32 : i32
    %bin = arith.index_cast %low : i32 to index
    %old = memref.atomic_rmw addi %c1_i32, %Hist[%bin] : (i32, memref<2xi32>) -> i32
    gpu.terminator
  }
  return
}
