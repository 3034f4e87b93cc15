// Each loop moves the window in a dimension of its own.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4x4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %sq = arith.constant dense<1> : tensor<2x2xi32>
  scf.for %i = %c0 to %c4 step %c2 {
    scf.for %j = %c0 to %c4 step %c2 {
      %W = memref.subview %A[%i, %j] [2, 2] [1, 1] : memref<4x4xi32> to memref<2x2xi32, strided<[4, 1], offset: ?>>
      tile.store %sq, %W[%c0, %c0] : tensor<2x2xi32>, memref<2x2xi32, strided<[4, 1], offset: ?>>
    }
  }
  return
}
