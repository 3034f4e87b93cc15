// A constant that both sides print is known, though another of its type is
// elided.

// OPTIONS: --alias=none
// EXPECT: refuted (value)

func.func @f(%a: tensor<4xi32>) -> tensor<4xi32> {
  %w = arith.constant dense_resource<__elided__> : tensor<4xi32>
  %b = arith.constant dense<[1,2,3,4]> : tensor<4xi32>
  %p = arith.muli %a, %w : tensor<4xi32>
  %r = arith.addi %p, %b : tensor<4xi32>
  return %r : tensor<4xi32>
}

// -----

func.func @f(%a: tensor<4xi32>) -> tensor<4xi32> {
  %w = arith.constant dense_resource<__elided__> : tensor<4xi32>
  %b = arith.constant dense<[1,2,3,5]> : tensor<4xi32>
  %p = arith.muli %a, %w : tensor<4xi32>
  %r = arith.addi %p, %b : tensor<4xi32>
  return %r : tensor<4xi32>
}
