// An allocation meets no argument.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %X = memref.alloc() : memref<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %X[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
