// Sums of floats do not commute, so thread-tokens has to keep their order.

// PIPELINE: thread-tokens
// EXPECT: proved

func.func @k(%A: memref<1xf32>, %x: f32, %y: f32) attributes {tile.kernel} {
  %at = arith.constant dense<0> : tensor<1xindex>
  %xs = tensor.splat %x : tensor<1xf32>
  %ys = tensor.splat %y : tensor<1xf32>
  %p = tile.atomic_rmw addf relaxed %xs, %A[%at] : tensor<1xf32>, memref<1xf32>
  %q = tile.atomic_rmw addf relaxed %ys, %A[%at] : tensor<1xf32>, memref<1xf32>
  return
}
