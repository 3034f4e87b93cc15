// At 0.0 neither side rounds, but the product of the constants has overflowed.

// EXPECT: refuted (value)
// EXPECT: unknown with --fp=reassoc

func.func @k(%a: f32) -> f32 {
  %first = arith.constant 1.0e20 : f32
  %second = arith.constant 1.0e20 : f32
  %x = arith.mulf %a, %first : f32
  %y = arith.mulf %x, %second : f32
  return %y : f32
}
// -----
func.func @k(%a: f32) -> f32 {
  %folded = arith.constant 0x7F800000 : f32
  %y = arith.mulf %a, %folded : f32
  return %y : f32
}
