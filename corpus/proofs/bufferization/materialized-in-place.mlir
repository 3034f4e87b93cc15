// PIPELINE: one-shot-bufferize{bufferize-function-boundaries},canonicalize
// EXPECT: proved

func.func @k(%a: tensor<4xf32> {bufferization.writable = false}, %c: tensor<4xf32>) {
  %r = linalg.negf ins(%a : tensor<4xf32>) outs(%c : tensor<4xf32>) -> tensor<4xf32>
  %o = bufferization.materialize_in_destination %r in %c : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
