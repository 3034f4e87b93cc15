// `tensor.extract` finds what `tensor.from_elements` put there.

// EXPECT: proved

func.func @k(%a: i32, %b: i32) -> i32 {
  %t = tensor.from_elements %a, %b : tensor<2xi32>
  %c1 = arith.constant 1 : index
  %r = tensor.extract %t[%c1] : tensor<2xi32>
  return %r : i32
}

// -----

func.func @k(%a: i32, %b: i32) -> i32 {
  return %b : i32
}
