// A ragged tile is stored across the last column.

// PIPELINE: tile-to-memref
// EXPECT: proved

func.func @k(%A: memref<2x3xi32>, %B: memref<2x3xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = tile.load %A[%c0, %c0] : memref<2x3xi32> -> tensor<2x3xi32>
  tile.store_wrapped %a, %B[%c0, %c2] wrap 1 extent [%c2, %n] : tensor<2x3xi32>, memref<2x3xi32>
  return
}
