// A is staged behind a barrier, and every layout in which B overlaps A already
// races in the source.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %peer = arith.subi %c3, %tx : index
    %x = memref.load %A[%tx] : memref<4xi32>
    %y = memref.load %A[%peer] : memref<4xi32>
    %d = arith.subi %x, %y : i32
    memref.store %d, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<4xi32, #gpu.address_space<workgroup>>) {
    %peer = arith.subi %c3, %tx : index
    %mine = memref.load %A[%tx] : memref<4xi32>
    memref.store %mine, %tile[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    gpu.barrier
    %x = memref.load %tile[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
    %y = memref.load %tile[%peer] : memref<4xi32, #gpu.address_space<workgroup>>
    %d = arith.subi %x, %y : i32
    memref.store %d, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}
