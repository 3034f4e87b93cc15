// A name means the same data in both files.

// EXPECT: proved

func.func @k(%a: tensor<4xi32>) -> tensor<4xi32> {
  %k = arith.constant dense_resource<weight> : tensor<4xi32>
  %l = arith.constant dense_resource<weight_1> : tensor<4xi32>
  %x = arith.muli %a, %k : tensor<4xi32>
  %r = arith.addi %x, %l : tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
func.func @k(%a: tensor<4xi32>) -> tensor<4xi32> {
  %k = arith.constant dense_resource<weight> : tensor<4xi32>
  %l = arith.constant dense_resource<weight_1> : tensor<4xi32>
  %x = arith.muli %a, %k : tensor<4xi32>
  %r = arith.addi %l, %x : tensor<4xi32>
  return %r : tensor<4xi32>
}
