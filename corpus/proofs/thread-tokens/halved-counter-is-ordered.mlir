// (i + 1) / 2 is the same in trips 1 and 2.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  scf.for %i = %c0 to %c4 step %c1 {
    %next = arith.addi %i, %c1 : index
    %half = arith.divui %next, %c2 : index
    tile.store %u, %A[%half] : tensor<1xi32>, memref<4xi32>
  }
  return
}
