// The load waits for the token from before the loop.

// EXPECT: refuted (race)

func.func @k(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  scf.for %i = %c0 to %c2 step %c1 {
    tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  }
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  return
}

// -----

func.func @k(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %end = scf.for %i = %c0 to %c2 step %c1 iter_args(%last = %root) -> !tile.token {
    %t = tile.store %v, %A[%c0] after %last : tensor<2xi32>, memref<2xi32>
    scf.yield %t : !tile.token
  }
  %a, %s = tile.load %A[%c0] after %root : memref<2xi32> -> tensor<2xi32>
  return
}
