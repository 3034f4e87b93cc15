// Lexicographic order is one that the parallel iterators allow.

// PIPELINE: convert-linalg-to-loops
// EXPECT: proved

func.func @k(%A: memref<2x3xi32>, %B: memref<3x2xi32>, %C: memref<2x2xi32>) {
  linalg.matmul ins(%A, %B : memref<2x3xi32>, memref<3x2xi32>) outs(%C : memref<2x2xi32>)
  return
}
