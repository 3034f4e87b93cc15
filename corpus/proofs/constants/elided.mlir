// Elided data is the same on both sides, through bufferization too.

// PIPELINE: convert-elementwise-to-linalg,one-shot-bufferize{bufferize-function-boundaries}
// EXPECT: proved

func.func @k(%a: tensor<4xi32>) -> tensor<4xi32> {
  %k = arith.constant dense_resource<w> : tensor<4xi32>
  %l = arith.constant dense_resource<b> : tensor<4xi32>
  %x = arith.muli %a, %k : tensor<4xi32>
  %r = arith.addi %x, %l : tensor<4xi32>
  return %r : tensor<4xi32>
}
