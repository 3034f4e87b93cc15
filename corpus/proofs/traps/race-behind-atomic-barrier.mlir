// A barrier orders the plain store sunk into thread 0 before the atomics of
// both threads.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%Sum: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  memref.store %c0_i32, %Sum[%c0] : memref<1xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %old = memref.atomic_rmw addi %c1_i32, %Sum[%c0] : (i32, memref<1xi32>) -> i32
    gpu.terminator
  }
  return
}

// -----

func.func @k(%Sum: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c2, %sy = %c1, %sz = %c1) {
    %first = arith.cmpi eq, %tx, %c0 : index
    scf.if %first {
      memref.store %c0_i32, %Sum[%c0] : memref<1xi32>
    }
    gpu.barrier
    %old = memref.atomic_rmw addi %c1_i32, %Sum[%c0] : (i32, memref<1xi32>) -> i32
    gpu.terminator
  }
  return
}
