// Tiles of two cells advance by one, and their stores are unordered.

// EXPECT: refuted (race)

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    tile.store %v, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  return
}

// -----

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  scf.for %i = %c0 to %c3 step %c1 {
    %t = tile.store %v, %A[%i] after %root : tensor<2xi32>, memref<4xi32>
  }
  return
}
