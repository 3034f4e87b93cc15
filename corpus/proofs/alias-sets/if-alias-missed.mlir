// The result of the if is taken to be A, as in its first arm.

// EXPECT: refuted (race)

func.func @k(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}, %c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P = scf.if %c -> memref<2xi32> {
    scf.yield %A : memref<2xi32>
  } else {
    scf.yield %B : memref<2xi32>
  }
  tile.store %v, %B[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// -----

func.func @k(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}, %c: i1) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %P = scf.if %c -> memref<2xi32> {
    scf.yield %A : memref<2xi32>
  } else {
    scf.yield %B : memref<2xi32>
  }
  %t = tile.store %v, %B[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %s = tile.store %v, %P[%c0] after %root : tensor<2xi32>, memref<2xi32>
  return
}
