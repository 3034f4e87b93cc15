// The offsets of both loops fit in an i8.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<24xi32>, %v: tensor<4xi32>, %e: index) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c3 = arith.constant 3 : i8
  %c4 = arith.constant 4 : i8
  %c8 = arith.constant 8 : i8
  scf.for %i = %c0 to %c3 step %c1 : i8 {
    scf.for %j = %c0 to %c8 step %c4 : i8 {
      %row = arith.muli %i, %c8 : i8
      %o = arith.addi %row, %j : i8
      %at = arith.index_cast %o : i8 to index
      tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<24xi32>
    }
  }
  return
}
