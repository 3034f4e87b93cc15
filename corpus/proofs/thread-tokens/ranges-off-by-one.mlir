// The tiles are taken as disjoint, but share cell 1.

// EXPECT: refuted (race)

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<4xi32>
  tile.store %v, %A[%c1] : tensor<2xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %t = tile.store %v, %A[%c0] after %root : tensor<2xi32>, memref<4xi32>
  %s = tile.store %v, %A[%c1] after %root : tensor<2xi32>, memref<4xi32>
  return
}
