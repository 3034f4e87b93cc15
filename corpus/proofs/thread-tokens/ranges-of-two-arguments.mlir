// Indices say nothing about two arguments that may overlap.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<4xi32>
  tile.store %v, %B[%c2] : tensor<2xi32>, memref<4xi32>
  return
}
