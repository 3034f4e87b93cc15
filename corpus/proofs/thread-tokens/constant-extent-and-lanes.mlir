// The extent keeps the store from the cell that the scatter names.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %u = arith.constant dense<1> : tensor<1xi32>
  %one = arith.constant dense<1> : tensor<1xindex>
  tile.store %v, %A[%c0] extent [%c1] : tensor<2xi32>, memref<2xi32>
  tile.scatter %u, %A[%one] : tensor<1xi32>, memref<2xi32>
  return
}
