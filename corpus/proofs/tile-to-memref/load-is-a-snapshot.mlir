// The store overlaps the load by any distance, and must not feed it.

// PIPELINE: tile-to-memref
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %a = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  %b = arith.muli %a, %a : tensor<4xi32>
  tile.store %b, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}
