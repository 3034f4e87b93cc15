// Bufferization folds a cast into the type of the result.

// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// EXPECT: proved

func.func @k(%t: tensor<4xi32>) -> tensor<?xi32> {
  %r = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
