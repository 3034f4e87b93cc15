// The two selects always pick different arguments, so the unordered stores race
// only if the arguments overlap.

// EXPECT: refuted (race), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %x = arith.constant dense<1> : tensor<4xi32>
  %y = arith.constant dense<2> : tensor<4xi32>
  %P = arith.select %c, %A, %B : memref<4xi32>
  %Q = arith.select %c, %B, %A : memref<4xi32>
  tile.store %x, %P[%c0] : tensor<4xi32>, memref<4xi32>
  tile.store %y, %Q[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %c: i1) {
  %c0 = arith.constant 0 : index
  %root = tile.make_token
  %x = arith.constant dense<1> : tensor<4xi32>
  %y = arith.constant dense<2> : tensor<4xi32>
  %P = arith.select %c, %A, %B : memref<4xi32>
  %Q = arith.select %c, %B, %A : memref<4xi32>
  %t1 = tile.store %x, %P[%c0] after %root : tensor<4xi32>, memref<4xi32>
  %t2 = tile.store %y, %Q[%c0] after %root : tensor<4xi32>, memref<4xi32>
  return
}
