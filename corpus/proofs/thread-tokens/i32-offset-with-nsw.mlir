// An offset that wrapped around would be poison.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %e: index) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %j = %c0 to %n step %c1 : i32 {
    %o = arith.muli %j, %c4 overflow<nsw> : i32
    %at = arith.index_cast %o : i32 to index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}
