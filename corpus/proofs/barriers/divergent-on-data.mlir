// The new barrier is under a condition on a cell that differs from thread to
// thread.

// EXPECT: refuted (divergence), needs no overlap
// EXPECT: refuted (divergence), needs no overlap with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c0_i32 = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %x = memref.load %A[%tx] : memref<4xi32>
    %positive = arith.cmpi sgt, %x, %c0_i32 : i32
    scf.if %positive {
      memref.store %x, %B[%tx] : memref<4xi32>
    }
    gpu.terminator
  }
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c0_i32 = arith.constant 0 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %x = memref.load %A[%tx] : memref<4xi32>
    %positive = arith.cmpi sgt, %x, %c0_i32 : i32
    scf.if %positive {
      gpu.barrier
      memref.store %x, %B[%tx] : memref<4xi32>
    }
    gpu.terminator
  }
  return
}
