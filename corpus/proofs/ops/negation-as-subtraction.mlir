// 0 - 0 is not -0.

// EXPECT: refuted (value)

func.func @k(%a: f32) -> f32 {
  %r = arith.negf %a : f32
  return %r : f32
}

// -----

func.func @k(%a: f32) -> f32 {
  %z = arith.constant 0.0 : f32
  %r = arith.subf %z, %a : f32
  return %r : f32
}
