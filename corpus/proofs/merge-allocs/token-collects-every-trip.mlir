// The loop joins the loads of all its trips.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func @k() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %filled = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %end = scf.for %i = %c0 to %c2 step %c1 iter_args(%all = %filled) -> !tile.token {
    %a, %read = tile.load %x[%c0] after %filled : memref<2xi32> -> tensor<2xi32>
    %more = tile.join_tokens %all, %read
    scf.yield %more : !tile.token
  }
  %y0 = tile.store %v, %y[%c0] after %end : tensor<2xi32>, memref<2xi32>
  %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
  return
}
