// The tensor that is returned stays, and the other uses read its buffer before that.

// PIPELINE: one-shot-bufferize
// EXPECT: proved

func.func @k(%A: memref<2x2xi32>) -> (tensor<4xi32>, tensor<2xi32>, tensor<2x2xi32>) {
  %t = bufferization.to_tensor %A restrict writable : memref<2x2xi32> to tensor<2x2xi32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x2xi32> into tensor<4xi32>
  %row = tensor.extract_slice %t[1, 0] [1, 2] [1, 1] : tensor<2x2xi32> to tensor<2xi32>
  return %flat, %row, %t : tensor<4xi32>, tensor<2xi32>, tensor<2x2xi32>
}
