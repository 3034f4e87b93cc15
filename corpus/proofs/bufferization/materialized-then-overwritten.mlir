// Whether the fill is in place decides what the argument holds, so the report leaves that out.

// PIPELINE: symbol-dce
// EXPECT: unknown

func.func @k(%a: tensor<4xf32> {bufferization.writable = false}, %c: tensor<4xf32>) {
  %r = linalg.negf ins(%a : tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  %o = bufferization.materialize_in_destination %r in %c : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %zero = arith.constant 0.0 : f32
  %f = linalg.fill ins(%zero : f32) outs(%r : tensor<4xf32>) -> tensor<4xf32>
  return
}
