// Masked lanes with no other value are poison, so the target may load the real
// cells there.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %t = tile.load %A[%c0] extent [%n] : memref<4xi32> -> tensor<4xi32>
  tile.store %t, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %t = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  tile.store %t, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}
