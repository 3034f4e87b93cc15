// Truncation to bf16 loses bits.

// EXPECT: refuted (value)

func.func @k(%a: f32) -> f32 {
  %h = arith.truncf %a : f32 to bf16
  %r = arith.extf %h : bf16 to f32
  return %r : f32
}

// -----

func.func @k(%a: f32) -> f32 {
  %one = arith.constant 1.0 : f32
  %r = arith.mulf %a, %one : f32
  return %r : f32
}
