// Arguments in different memory spaces never overlap.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32>, %B: memref<2xi32, 1>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32, 1>
  return
}
