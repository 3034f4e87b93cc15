// z waits for y, and y for x, but only if the branch is taken.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func @k(%c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %x = memref.alloc() : memref<2xi32>
  %y = memref.alloc() : memref<2xi32>
  %z = memref.alloc() : memref<2xi32>
  %x0 = tile.store %v, %x[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %x1, %x2 = tile.load %x[%c0] after %x0 : memref<2xi32> -> tensor<2xi32>
  %end = scf.if %c -> !tile.token {
    %y0 = tile.store %v, %y[%c0] after %x2 : tensor<2xi32>, memref<2xi32>
    %y1, %y2 = tile.load %y[%c0] after %y0 : memref<2xi32> -> tensor<2xi32>
    scf.yield %y2 : !tile.token
  } else {
    scf.yield %root : !tile.token
  }
  %z0 = tile.store %v, %z[%c0] after %end : tensor<2xi32>, memref<2xi32>
  %z1, %z2 = tile.load %z[%c0] after %z0 : memref<2xi32> -> tensor<2xi32>
  return
}
