// At 4.0 neither side rounds, but the sum of the constants has.

// EXPECT: refuted (value)
// EXPECT: unknown with --fp=reassoc

func.func @k(%a: f32) -> f32 {
  %first = arith.constant -3.0 : f32
  %second = arith.constant -0.9 : f32
  %x = arith.addf %a, %first : f32
  %y = arith.addf %x, %second : f32
  return %y : f32
}
// -----
func.func @k(%a: f32) -> f32 {
  %folded = arith.constant -3.9 : f32
  %y = arith.addf %a, %folded : f32
  return %y : f32
}
