// So a linalg op on arguments needs them to be distinct.

// EXPECT: refuted (race), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<2x3xi32>, %B: memref<3x2xi32>, %C: memref<2x2xi32>) {
  linalg.matmul ins(%A, %B : memref<2x3xi32>, memref<3x2xi32>) outs(%C : memref<2x2xi32>)
  return
}
