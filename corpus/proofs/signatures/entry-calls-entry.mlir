// Former tensors are distinct where a function is entered from outside, not
// where the module calls it.

// PIPELINE: one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops
// EXPECT: proved

func.func @add(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.add ins(%a, %b : tensor<4xi32>, tensor<4xi32>) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
func.func @k(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %r = call @add(%a, %b) : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
