// The first store is masked to n+1 lanes and so meets the unordered store that
// starts at n.

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @k(%A: memref<8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = arith.constant dense<1> : tensor<4xi32>
  %y = arith.constant dense<2> : tensor<4xi32>
  %n1 = arith.addi %n, %c1 : index
  tile.store %x, %A[%c0] extent [%n1] : tensor<4xi32>, memref<8xi32>
  tile.store %y, %A[%n] : tensor<4xi32>, memref<8xi32>
  return
}

// -----

func.func @k(%A: memref<8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %root = tile.make_token
  %x = arith.constant dense<1> : tensor<4xi32>
  %y = arith.constant dense<2> : tensor<4xi32>
  %n1 = arith.addi %n, %c1 : index
  %t1 = tile.store %x, %A[%c0] extent [%n1] after %root : tensor<4xi32>, memref<8xi32>
  %t2 = tile.store %y, %A[%n] after %root : tensor<4xi32>, memref<8xi32>
  return
}
