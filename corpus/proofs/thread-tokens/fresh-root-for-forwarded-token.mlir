// The else arm yields a fresh root, so the load may overtake the first store.

// EXPECT: refuted (race)

func.func @k(%A: memref<2xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  scf.if %c {
    tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  }
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  return
}

// -----

func.func @k(%A: memref<2xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %t = tile.store %v, %A[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %end = scf.if %c -> !tile.token {
    %s = tile.store %v, %A[%c0] after %t : tensor<2xi32>, memref<2xi32>
    scf.yield %s : !tile.token
  } else {
    %fresh = tile.make_token
    scf.yield %fresh : !tile.token
  }
  %a, %r = tile.load %A[%c0] after %end : memref<2xi32> -> tensor<2xi32>
  return
}
