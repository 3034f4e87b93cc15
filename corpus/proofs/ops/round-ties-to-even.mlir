// `math.round` takes ties away from zero.

// EXPECT: refuted (value)

func.func @k() -> f32 {
  %a = arith.constant 2.5 : f32
  %r = math.round %a : f32
  return %r : f32
}

// -----

func.func @k() -> f32 {
  %a = arith.constant 2.5 : f32
  %r = math.roundeven %a : f32
  return %r : f32
}
