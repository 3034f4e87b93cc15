// x + (-0.0) is x for every float but a NaN, and both sides replace a NaN with
// 1.0.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<1xf32>, %B: memref<1xf32>) {
  %c0 = arith.constant 0 : index
  %c1_0_f32 = arith.constant 1.0 : f32
  %cm0_0_f32 = arith.constant -0.0 : f32
  %x = memref.load %A[%c0] : memref<1xf32>
  %y = arith.addf %x, %cm0_0_f32 : f32
  %nan = arith.cmpf uno, %y, %y : f32
  %out = arith.select %nan, %c1_0_f32, %y : f32
  memref.store %out, %B[%c0] : memref<1xf32>
  return
}

// -----

func.func @k(%A: memref<1xf32>, %B: memref<1xf32>) {
  %c0 = arith.constant 0 : index
  %c1_0_f32 = arith.constant 1.0 : f32
  %x = memref.load %A[%c0] : memref<1xf32>
  %nan = arith.cmpf uno, %x, %x : f32
  %out = arith.select %nan, %c1_0_f32, %x : f32
  memref.store %out, %B[%c0] : memref<1xf32>
  return
}
