// A mutable global counts as one more argument.

// PIPELINE: thread-tokens
// EXPECT: proved

memref.global @state : memref<2xi32> = dense<0>

func.func @k(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %G = memref.get_global @state : memref<2xi32>
  tile.store %v, %G[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
