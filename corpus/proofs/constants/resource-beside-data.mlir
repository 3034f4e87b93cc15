// A stripped resource does not hide other constants of its type.

// EXPECT: refuted (value)

func.func @k(%a: tensor<4xi32>) -> tensor<4xi32> {
  %k = arith.constant dense_resource<weight> : tensor<4xi32>
  %l = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %x = arith.muli %a, %k : tensor<4xi32>
  %r = arith.addi %x, %l : tensor<4xi32>
  return %r : tensor<4xi32>
}
// -----
func.func @k(%a: tensor<4xi32>) -> tensor<4xi32> {
  %k = arith.constant dense_resource<weight> : tensor<4xi32>
  %l = arith.constant dense<[1, 2, 3, 9]> : tensor<4xi32>
  %x = arith.muli %a, %k : tensor<4xi32>
  %r = arith.addi %x, %l : tensor<4xi32>
  return %r : tensor<4xi32>
}
