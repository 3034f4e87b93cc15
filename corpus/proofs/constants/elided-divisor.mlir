// The pass may have seen that the divisor has no zero.

// EXPECT: unknown

func.func @k(%a: tensor<4xi32>, %c: i1) -> tensor<4xi32> {
  %k = arith.constant dense_resource<__elided__> : tensor<4xi32>
  %r = scf.if %c -> tensor<4xi32> {
    %q = arith.divui %a, %k : tensor<4xi32>
    scf.yield %q : tensor<4xi32>
  } else {
    scf.yield %a : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
// -----
func.func @k(%a: tensor<4xi32>, %c: i1) -> tensor<4xi32> {
  %k = arith.constant dense_resource<__elided__> : tensor<4xi32>
  %q = arith.divui %a, %k : tensor<4xi32>
  %r = scf.if %c -> tensor<4xi32> {
    scf.yield %q : tensor<4xi32>
  } else {
    scf.yield %a : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}
