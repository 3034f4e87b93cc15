// Cell 1 is in both tiles.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<4xi32>
  tile.store %v, %A[%c1] : tensor<2xi32>, memref<4xi32>
  return
}
