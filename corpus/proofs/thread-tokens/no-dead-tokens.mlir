// Nothing waits for the loads, so neither the loop nor the branch carries a
// token.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    scf.if %c {
      %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
    }
  }
  return
}
