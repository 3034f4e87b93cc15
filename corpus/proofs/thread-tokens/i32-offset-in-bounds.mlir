// The offset would be out of bounds before it wrapped around.

// PIPELINE: thread-tokens
// EXPECT: bounded

func.func @k(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  scf.for %j = %c0 to %n step %c1 : i32 {
    %o = arith.muli %j, %c4 : i32
    %at = arith.index_cast %o : i32 to index
    tile.store %v, %A[%at] : tensor<4xi32>, memref<?xi32>
  }
  return
}
