// Two unordered stores hit the same bytes, which races even though both write
// the same value.

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %x = arith.constant dense<7> : tensor<4xi32>
  tile.store %x, %A[%c0] : tensor<4xi32>, memref<4xi32>
  tile.store %x, %A[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %root = tile.make_token
  %x = arith.constant dense<7> : tensor<4xi32>
  %t1 = tile.store %x, %A[%c0] after %root : tensor<4xi32>, memref<4xi32>
  %t2 = tile.store %x, %A[%c0] after %root : tensor<4xi32>, memref<4xi32>
  return
}
