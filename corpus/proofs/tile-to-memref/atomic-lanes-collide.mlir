// Two lanes exchange one cell. The loop picks one of the orders that the source
// allows.

// PIPELINE: tile-to-memref
// EXPECT: proved

func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[3, 4]> : tensor<2xi32>
  %at = arith.constant dense<1> : tensor<2xindex>
  %old = tile.atomic_rmw xchg relaxed %v, %A[%at] : tensor<2xi32>, memref<2xi32>
  tile.store %old, %B[%c0] : tensor<2xi32>, memref<2xi32>
  return
}
