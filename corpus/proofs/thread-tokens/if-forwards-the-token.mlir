// The arm that does nothing passes on the token of the first store.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  scf.if %c {
    tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  }
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  return
}
