// An atomic is a write.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<2xi32>) {
  %c0 = arith.constant 0 : index
  %u = arith.constant dense<1> : tensor<1xi32>
  %at = arith.constant dense<0> : tensor<1xindex>
  %a = tile.load %A[%c0] : memref<2xi32> -> tensor<2xi32>
  %old = tile.atomic_rmw add relaxed %u, %A[%at] : tensor<1xi32>, memref<2xi32>
  return
}
