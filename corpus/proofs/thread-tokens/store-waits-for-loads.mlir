// The loads stay unordered, and the store waits for both.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %b = tile.load %B[%c0] : memref<2xi32> -> tensor<2xi32>
  %sum = arith.addi %a, %b : tensor<2xi32>
  tile.store %sum, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
