// Every thread reaches a barrier, but the two halves of the block reach
// different ones.

// EXPECT: refuted (divergence), needs no overlap
// EXPECT: refuted (divergence), needs no overlap with --alias=none

func.func @k(%B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %low = arith.cmpi ult, %tx, %c2 : index
    scf.if %low {
      memref.store %c1_i32, %B[%tx] : memref<4xi32>
    } else {
      memref.store %c2_i32, %B[%tx] : memref<4xi32>
    }
    gpu.terminator
  }
  return
}

// -----

func.func @k(%B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %low = arith.cmpi ult, %tx, %c2 : index
    scf.if %low {
      memref.store %c1_i32, %B[%tx] : memref<4xi32>
      gpu.barrier
    } else {
      memref.store %c2_i32, %B[%tx] : memref<4xi32>
      gpu.barrier
    }
    gpu.terminator
  }
  return
}
