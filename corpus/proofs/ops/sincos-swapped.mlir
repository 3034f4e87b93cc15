// The second result of `math.sincos` is not the sine.

// EXPECT: refuted (value)

func.func @k(%a: f32) -> f32 {
  %s, %r = math.sincos %a : f32
  return %r : f32
}

// -----

func.func @k(%a: f32) -> f32 {
  %r = math.sin %a : f32
  return %r : f32
}
