// A value above the range becomes its upper end.

// EXPECT: proved

func.func @k() -> f32 {
  %a = arith.constant 7.0 : f32
  %lo = arith.constant -1.0 : f32
  %hi = arith.constant 2.0 : f32
  %r = math.clampf %a to [%lo, %hi] : f32
  return %r : f32
}

// -----

func.func @k() -> f32 {
  %r = arith.constant 2.0 : f32
  return %r : f32
}
