// Upstream makes that copy, whatever the strides.

// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// EXPECT: proved

func.func @k(%t: tensor<4xi32>, %v: i32) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %r = tensor.insert %v into %t[%c0] : tensor<4xi32>
  return %r, %t : tensor<4xi32>, tensor<4xi32>
}
