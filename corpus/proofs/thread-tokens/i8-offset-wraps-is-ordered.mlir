// Iterations 0 and 4 have one offset, and the unsigned cast keeps all in bounds.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<256xi32>, %v: tensor<4xi32>) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c5 = arith.constant 5 : i8
  %c64 = arith.constant 64 : i8
  scf.for %j = %c0 to %c5 step %c1 : i8 {
    %o = arith.muli %j, %c64 : i8
    %at = arith.index_castui %o : i8 to index
    tile.store %v, %A[%at] : tensor<4xi32>, memref<256xi32>
  }
  return
}
