// A snapshot load and store allow any overlap, but memref.copy is undefined on
// views that partly overlap.

// EXPECT: refuted (undefined), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %t = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  tile.store %t, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  memref.copy %A, %B : memref<4xi32> to memref<4xi32>
  return
}
