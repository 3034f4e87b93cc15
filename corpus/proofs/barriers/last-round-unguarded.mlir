// The second round reads A[6] and A[7] of a six-cell argument, though those
// values are never used.

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @k(%A: memref<6xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %c0_i32 = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %sum = scf.for %i = %c0 to %c6 step %c1 iter_args(%acc = %c0_i32) -> (i32) {
      %x = memref.load %A[%i] : memref<6xi32>
      %s = arith.addi %acc, %x : i32
      scf.yield %s : i32
    }
    memref.store %sum, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}

// -----

func.func @k(%A: memref<6xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %c0_i32 = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1)
             workgroup(%tile : memref<8xi32, #gpu.address_space<workgroup>>) {
    scf.for %base = %c0 to %c6 step %c4 {
      %at = arith.addi %base, %tx : index
      %v = memref.load %A[%at] : memref<6xi32>
      memref.store %v, %tile[%at] : memref<8xi32, #gpu.address_space<workgroup>>
    }
    gpu.barrier
    %sum = scf.for %i = %c0 to %c6 step %c1 iter_args(%acc = %c0_i32) -> (i32) {
      %x = memref.load %tile[%i] : memref<8xi32, #gpu.address_space<workgroup>>
      %s = arith.addi %acc, %x : i32
      scf.yield %s : i32
    }
    memref.store %sum, %B[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}
