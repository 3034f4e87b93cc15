// A barrier does not order different blocks, so it cannot replace the boundary
// between two launches.

// EXPECT: refuted (race or value), needs no overlap
// EXPECT: refuted (race or value), needs no overlap with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %tmp = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %base = arith.muli %bx, %c2 : index
    %id = arith.addi %base, %tx : index
    %x = memref.load %A[%id] : memref<4xi32>
    memref.store %x, %tmp[%id] : memref<4xi32>
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %base = arith.muli %bx, %c2 : index
    %id = arith.addi %base, %tx : index
    %peer = arith.subi %c3, %id : index
    %y = memref.load %tmp[%peer] : memref<4xi32>
    memref.store %y, %B[%id] : memref<4xi32>
    gpu.terminator
  }
  memref.dealloc %tmp : memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %tmp = memref.alloc() : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %base = arith.muli %bx, %c2 : index
    %id = arith.addi %base, %tx : index
    %x = memref.load %A[%id] : memref<4xi32>
    memref.store %x, %tmp[%id] : memref<4xi32>
    gpu.barrier
    %peer = arith.subi %c3, %id : index
    %y = memref.load %tmp[%peer] : memref<4xi32>
    memref.store %y, %B[%id] : memref<4xi32>
    gpu.terminator
  }
  memref.dealloc %tmp : memref<4xi32>
  return
}
