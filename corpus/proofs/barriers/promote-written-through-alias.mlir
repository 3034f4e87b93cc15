// When A and B are the same view the source is race-free and reads its own
// store, which the staged copy misses.

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  %c5_i32 = arith.constant 5 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    memref.store %c5_i32, %B[%tx] : memref<4xi32>
    %x = memref.load %A[%tx] : memref<4xi32>
    %y = arith.addi %x, %c1_i32 : i32
    memref.store %y, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  %c5_i32 = arith.constant 5 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<4xi32, #gpu.address_space<workgroup>>) {
    %mine = memref.load %A[%tx] : memref<4xi32>
    memref.store %mine, %tile[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    memref.store %c5_i32, %B[%tx] : memref<4xi32>
    %x = memref.load %tile[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    %y = arith.addi %x, %c1_i32 : i32
    memref.store %y, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}
