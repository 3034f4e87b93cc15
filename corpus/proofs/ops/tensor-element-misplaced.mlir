// The elements of a tensor keep their order.

// EXPECT: refuted (value)

func.func @k(%a: i32, %b: i32) -> i32 {
  %t = tensor.from_elements %a, %b : tensor<2xi32>
  %c1 = arith.constant 1 : index
  %r = tensor.extract %t[%c1] : tensor<2xi32>
  return %r : i32
}

// -----

func.func @k(%a: i32, %b: i32) -> i32 {
  return %a : i32
}
