// Tiles of two cells advance by one.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    tile.store %v, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  return
}
