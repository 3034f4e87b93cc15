// The two files hold the same kernel, in which all threads store the same value
// to one cell and so always race.

// EXPECT: vacuous
// EXPECT: vacuous with --alias=none

func.func @k(%B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    memref.store %c1_i32, %B[%c0] : memref<4xi32>
    gpu.terminator
  }
  return
}

// -----

func.func @k(%B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c1_i32 = arith.constant 1 : i32
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    memref.store %c1_i32, %B[%c0] : memref<4xi32>
    gpu.terminator
  }
  return
}
