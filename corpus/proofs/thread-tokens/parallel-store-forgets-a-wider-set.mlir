// The stores wait for earlier accesses of A alone, and not for the load through
// a select.

// EXPECT: refuted (race)

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}, %c: i1) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %P = arith.select %c, %A, %B : memref<4xi32>
  %p = tile.load %P[%c0] : memref<4xi32> -> tensor<4xi32>
  scf.for %i = %c0 to %c4 step %c2 {
    tile.store %v, %A[%i] : tensor<2xi32>, memref<4xi32>
  }
  return
}

// -----

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}, %c: i1) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %v = arith.constant dense<[1, 2]> : tensor<2xi32>
  %root = tile.make_token
  %P = arith.select %c, %A, %B : memref<4xi32>
  %p, %s = tile.load %P[%c0] after %root : memref<4xi32> -> tensor<4xi32>
  scf.for %i = %c0 to %c4 step %c2 {
    %t = tile.store %v, %A[%i] after %root : tensor<2xi32>, memref<4xi32>
  }
  return
}
