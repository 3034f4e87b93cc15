// The callee promises blocks of one thread but runs in a block of four, and
// int-range-optimizations then makes every id 0.

// EXPECT: refuted (undefined) with --alias=none

func.func private @slot(%A: memref<4xi32>, %v: i32) {
  %t = gpu.thread_id x
  memref.store %v, %A[%t] : memref<4xi32>
  return
}
func.func @f(%A: memref<4xi32>, %v: i32) {
  %c1 = arith.constant 1 : index
  %n = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    func.call @slot(%A, %v) : (memref<4xi32>, i32) -> ()
    gpu.terminator
  }
  return
}

// -----

func.func private @slot(%A: memref<4xi32>, %v: i32) attributes {gpu.known_block_size = array<i32: 1, 1, 1>} {
  %t = gpu.thread_id x
  memref.store %v, %A[%t] : memref<4xi32>
  return
}
func.func @f(%A: memref<4xi32>, %v: i32) {
  %c1 = arith.constant 1 : index
  %n = arith.constant 4 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    func.call @slot(%A, %v) : (memref<4xi32>, i32) -> ()
    gpu.terminator
  }
  return
}
