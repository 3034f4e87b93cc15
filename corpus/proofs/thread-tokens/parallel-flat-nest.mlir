// The inner loop stays within the row that the outer one picks.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c4 step %c2 {
      %row = arith.muli %i, %c4 : index
      %offset = arith.addi %row, %j : index
      tile.store %v, %A[%offset] : tensor<2xi32>, memref<8xi32>
    }
  }
  return
}
