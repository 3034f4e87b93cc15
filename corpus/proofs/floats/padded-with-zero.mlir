// Adding a padding of 0.0 turns -0.0 into 0.0.

// EXPECT: refuted (value)
// EXPECT: proved with --fp=reassoc

func.func @k(%A: memref<2xf32>, %B: memref<2xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %a = memref.load %A[%c0] : memref<2xf32>
  %b = memref.load %B[%c0] : memref<2xf32>
  %p = arith.mulf %a, %b : f32
  return %p : f32
}
// -----
func.func @k(%A: memref<2xf32>, %B: memref<2xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %a = memref.load %A[%c0] : memref<2xf32>
  %b = memref.load %B[%c0] : memref<2xf32>
  %p = arith.mulf %a, %b : f32
  %zero = arith.constant 0.0 : f32
  %r = arith.addf %p, %zero : f32
  return %r : f32
}
