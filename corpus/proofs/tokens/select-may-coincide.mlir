// Two independent selects can pick the same argument even though both are
// noalias.

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}, %c: i1, %d: i1) {
  %c0 = arith.constant 0 : index
  %x = arith.constant dense<1> : tensor<4xi32>
  %y = arith.constant dense<2> : tensor<4xi32>
  %P = arith.select %c, %A, %B : memref<4xi32>
  %Q = arith.select %d, %B, %A : memref<4xi32>
  tile.store %x, %P[%c0] : tensor<4xi32>, memref<4xi32>
  tile.store %y, %Q[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32> {llvm.noalias}, %B: memref<4xi32> {llvm.noalias}, %c: i1, %d: i1) {
  %c0 = arith.constant 0 : index
  %root = tile.make_token
  %x = arith.constant dense<1> : tensor<4xi32>
  %y = arith.constant dense<2> : tensor<4xi32>
  %P = arith.select %c, %A, %B : memref<4xi32>
  %Q = arith.select %d, %B, %A : memref<4xi32>
  %t1 = tile.store %x, %P[%c0] after %root : tensor<4xi32>, memref<4xi32>
  %t2 = tile.store %y, %Q[%c0] after %root : tensor<4xi32>, memref<4xi32>
  return
}
