// The first store is masked to lanes below n and the second starts at n, so the
// tiles overlap but the accesses do not.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %x = arith.constant dense<1> : tensor<4xi32>
  %y = arith.constant dense<2> : tensor<4xi32>
  tile.store %x, %A[%c0] extent [%n] : tensor<4xi32>, memref<8xi32>
  tile.store %y, %A[%n] : tensor<4xi32>, memref<8xi32>
  return
}

// -----

func.func @k(%A: memref<8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %root = tile.make_token
  %x = arith.constant dense<1> : tensor<4xi32>
  %y = arith.constant dense<2> : tensor<4xi32>
  %t1 = tile.store %x, %A[%c0] extent [%n] after %root : tensor<4xi32>, memref<8xi32>
  %t2 = tile.store %y, %A[%n] after %root : tensor<4xi32>, memref<8xi32>
  return
}
