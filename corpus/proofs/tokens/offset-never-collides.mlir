// An even symbolic offset never meets the odd cell 1337.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4096xi32>, %n: index) {
  %c2 = arith.constant 2 : index
  %c1337 = arith.constant 1337 : index
  %x = arith.constant dense<1> : tensor<1xi32>
  %y = arith.constant dense<2> : tensor<1xi32>
  %at = arith.muli %n, %c2 : index
  tile.store %x, %A[%c1337] : tensor<1xi32>, memref<4096xi32>
  tile.store %y, %A[%at] : tensor<1xi32>, memref<4096xi32>
  return
}

// -----

func.func @k(%A: memref<4096xi32>, %n: index) {
  %c2 = arith.constant 2 : index
  %c1337 = arith.constant 1337 : index
  %root = tile.make_token
  %x = arith.constant dense<1> : tensor<1xi32>
  %y = arith.constant dense<2> : tensor<1xi32>
  %at = arith.muli %n, %c2 : index
  %t1 = tile.store %x, %A[%c1337] after %root : tensor<1xi32>, memref<4096xi32>
  %t2 = tile.store %y, %A[%at] after %root : tensor<1xi32>, memref<4096xi32>
  return
}
