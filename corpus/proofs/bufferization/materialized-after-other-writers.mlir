// The argument is an outcome, though it is the destination of another op first.

// EXPECT: refuted (value)

func.func @k(%a: tensor<4xf32> {bufferization.writable = false}, %c: tensor<4xf32>) {
  %r = linalg.negf ins(%a : tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  %o = bufferization.materialize_in_destination %r in %c : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @k(%a: tensor<4xf32> {bufferization.writable = false}, %c: tensor<4xf32>) {
  %r = linalg.abs ins(%a : tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  %o = bufferization.materialize_in_destination %r in %c : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
