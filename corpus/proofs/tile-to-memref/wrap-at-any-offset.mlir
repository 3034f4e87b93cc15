// Two copies, the second of which is empty unless the tile reaches the wrap
// point.

// PIPELINE: tile-to-memref
// EXPECT: proved

func.func @k(%A: memref<4xi32>, %B: memref<2xi32>, %i: index) {
  %c0 = arith.constant 0 : index
  %a = tile.load_wrapped %A[%i] wrap 0 : memref<4xi32> -> tensor<2xi32>
  tile.store %a, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
