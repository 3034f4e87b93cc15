// The second round refills the tile while a peer may still be reading the
// first.

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @k(%A: memref<8xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c0_i32 = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %peer = arith.subi %c3, %tx : index
    %sum = scf.for %base = %c0 to %c8 step %c4 iter_args(%acc = %c0_i32) -> (i32) {
      %own = arith.addi %base, %tx : index
      %x = memref.load %A[%own] : memref<8xi32>
      %far = arith.addi %base, %peer : index
      %y = memref.load %A[%far] : memref<8xi32>
      %d = arith.subi %x, %y : i32
      %s = arith.addi %acc, %d : i32
      scf.yield %s : i32
    }
    memref.store %sum, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

// -----

func.func @k(%A: memref<8xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %c0_i32 = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<4xi32, #gpu.address_space<workgroup>>) {
    %peer = arith.subi %c3, %tx : index
    %sum = scf.for %base = %c0 to %c8 step %c4 iter_args(%acc = %c0_i32) -> (i32) {
      %own = arith.addi %base, %tx : index
      %x = memref.load %A[%own] : memref<8xi32>
      memref.store %x, %tile[%tx] : memref<4xi32, #gpu.address_space<workgroup>>
      gpu.barrier
      %y = memref.load %tile[%peer] : memref<4xi32, #gpu.address_space<workgroup>>
      %d = arith.subi %x, %y : i32
      %s = arith.addi %acc, %d : i32
      scf.yield %s : i32
    }
    memref.store %sum, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}
