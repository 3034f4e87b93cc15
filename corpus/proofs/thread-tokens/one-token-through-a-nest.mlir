// The store follows all else in the nest, so its token is the only one carried.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c2 step %c1 {
      %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
      tile.store %a, %B[%c0] : tensor<2xi32>, memref<2xi32>
    }
  }
  return
}
