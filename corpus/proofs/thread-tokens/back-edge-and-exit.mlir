// Each trip waits for the last, and the load for the loop.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  }
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  return
}
