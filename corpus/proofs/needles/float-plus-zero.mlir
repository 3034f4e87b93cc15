// x + 0.0 is +0.0, not x, when x is -0.0.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%A: memref<1xf32>, %B: memref<1xf32>) {
  %c0 = arith.constant 0 : index
  %c0_0_f32 = arith.constant 0.0 : f32
  %x = memref.load %A[%c0] : memref<1xf32>
  %y = arith.addf %x, %c0_0_f32 : f32
  memref.store %y, %B[%c0] : memref<1xf32>
  return
}

// -----

func.func @k(%A: memref<1xf32>, %B: memref<1xf32>) {
  %c0 = arith.constant 0 : index
  %x = memref.load %A[%c0] : memref<1xf32>
  memref.store %x, %B[%c0] : memref<1xf32>
  return
}
