// The tile ends at the wrap point, so it is one copy, and that can go.

// PIPELINE: tile-to-memref,copy-to-subview
// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %a = tile.load_wrapped %A[%c6] wrap 0 : memref<4xi32> -> tensor<2xi32>
  tile.store %a, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
