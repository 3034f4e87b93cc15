// The halves need no edge between them; a load waits for those that it meets.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<4xi32>
  tile.store %v, %A[%c2] : tensor<2xi32>, memref<4xi32>
  %high = tile.load %A[%c2] : memref<4xi32> -> tensor<2xi32>
  %middle = tile.load %A[%c1] : memref<4xi32> -> tensor<2xi32>
  return
}
