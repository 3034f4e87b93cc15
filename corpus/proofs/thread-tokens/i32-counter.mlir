// The counter is cast before it is scaled, so no offset wraps around.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<?xi32>, %v: tensor<4xi32>, %n: i32, %e: index) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %four = arith.constant 4 : index
  scf.for %j = %c0 to %n step %c1 : i32 {
    %i = arith.index_cast %j : i32 to index
    %at = arith.muli %i, %four : index
    tile.store %v, %A[%at] extent [%e] : tensor<4xi32>, memref<?xi32>
  }
  return
}
