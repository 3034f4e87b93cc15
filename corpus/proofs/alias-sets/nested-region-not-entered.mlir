// The view inside the regions is given no set, so its store waits for nothing.

// EXPECT: refuted (race)

func.func @k(%A: memref<2xi32> {llvm.noalias}, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  scf.for %i = %c0 to %c1 step %c1 {
    scf.if %c {
      %P = memref.cast %A : memref<2xi32> to memref<?xi32>
      tile.store %v, %P[%c0] : tensor<2xi32>, memref<?xi32>
    }
  }
  return
}

// -----

func.func @k(%A: memref<2xi32> {llvm.noalias}, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %t = tile.store %v, %A[%c0] after %root : tensor<2xi32>, memref<2xi32>
  scf.for %i = %c0 to %c1 step %c1 {
    scf.if %c {
      %P = memref.cast %A : memref<2xi32> to memref<?xi32>
      %s = tile.store %v, %P[%c0] after %root : tensor<2xi32>, memref<?xi32>
    }
  }
  return
}
