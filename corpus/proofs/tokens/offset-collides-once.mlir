// The symbolic offset 2n meets the unordered store to cell 1338 at just one of
// its 2048 values.

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @k(%A: memref<4096xi32>, %n: index) {
  %c2 = arith.constant 2 : index
  %c1338 = arith.constant 1338 : index
  %x = arith.constant dense<1> : tensor<1xi32>
  %y = arith.constant dense<2> : tensor<1xi32>
  %at = arith.muli %n, %c2 : index
  tile.store %x, %A[%c1338] : tensor<1xi32>, memref<4096xi32>
  tile.store %y, %A[%at] : tensor<1xi32>, memref<4096xi32>
  return
}

// -----

func.func @k(%A: memref<4096xi32>, %n: index) {
  %c2 = arith.constant 2 : index
  %c1338 = arith.constant 1338 : index
  %root = tile.make_token
  %x = arith.constant dense<1> : tensor<1xi32>
  %y = arith.constant dense<2> : tensor<1xi32>
  %at = arith.muli %n, %c2 : index
  %t1 = tile.store %x, %A[%c1338] after %root : tensor<1xi32>, memref<4096xi32>
  %t2 = tile.store %y, %A[%at] after %root : tensor<1xi32>, memref<4096xi32>
  return
}
