// `math.sincos` gives the sine, then the cosine.

// EXPECT: proved

func.func @k(%a: f32) -> f32 {
  %s, %c = math.sincos %a : f32
  %r = arith.subf %s, %c : f32
  return %r : f32
}

// -----

func.func @k(%a: f32) -> f32 {
  %s = math.sin %a : f32
  %c = math.cos %a : f32
  %r = arith.subf %s, %c : f32
  return %r : f32
}
