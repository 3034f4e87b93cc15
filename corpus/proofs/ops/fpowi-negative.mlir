// A negative power is a reciprocal.

// EXPECT: proved

func.func @k() -> f32 {
  %a = arith.constant -2.0 : f32
  %n = arith.constant -3 : i32
  %r = math.fpowi %a, %n : f32, i32
  return %r : f32
}

// -----

func.func @k() -> f32 {
  %r = arith.constant -0.125 : f32
  return %r : f32
}
