// The bytes of the two blocks interleave, but their columns differ.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2x4xi32>) {
  %c0 = arith.constant 0 : index
  %sq = arith.constant dense<1> : tensor<2x2xi32>
  %Right = memref.subview %A[0, 2] [2, 2] [1, 1] : memref<2x4xi32> to memref<2x2xi32, strided<[4, 1], offset: 2>>
  tile.store %sq, %A[%c0, %c0] : tensor<2x2xi32>, memref<2x4xi32>
  tile.store %sq, %Right[%c0, %c0] : tensor<2x2xi32>, memref<2x2xi32, strided<[4, 1], offset: 2>>
  return
}
