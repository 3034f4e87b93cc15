// The result of the loop is taken to be what it yields, but with no trips it is
// A.

// EXPECT: refuted (race)

func.func @k(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P = scf.for %i = %c0 to %n step %c1 iter_args(%X = %A) -> memref<2xi32> {
    scf.yield %B : memref<2xi32>
  }
  tile.store %v, %A[%c0] : tensor<2xi32>, memref<2xi32>
  tile.store %v, %P[%c0] : tensor<2xi32>, memref<2xi32>
  return
}

// -----

func.func @k(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32> {llvm.noalias}, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %P = scf.for %i = %c0 to %n step %c1 iter_args(%X = %A) -> memref<2xi32> {
    scf.yield %B : memref<2xi32>
  }
  %t = tile.store %v, %A[%c0] after %root : tensor<2xi32>, memref<2xi32>
  %s = tile.store %v, %P[%c0] after %root : tensor<2xi32>, memref<2xi32>
  return
}
