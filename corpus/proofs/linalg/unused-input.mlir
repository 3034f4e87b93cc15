// The window of a pooling gives only a shape, so it may lie in the output.

// PIPELINE: one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-parallel-loops
// EXPECT: proved

func.func @k(%out: tensor<2x1x2xi32>, %in: tensor<2x2x2xi32>) -> tensor<2x1x2xi32> {
  %window = tensor.extract_slice %out[0, 0, 0] [1, 1, 2] [1, 1, 1] : tensor<2x1x2xi32> to tensor<2xi32>
  %r = linalg.pooling_nwc_max ins(%in, %window : tensor<2x2x2xi32>, tensor<2xi32>)
      outs(%out : tensor<2x1x2xi32>) -> tensor<2x1x2xi32>
  return %r : tensor<2x1x2xi32>
}
