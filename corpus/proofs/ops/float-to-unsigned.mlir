// A negative float is out of range for an unsigned integer.

// EXPECT: refuted (value)

func.func @k(%a: f32) -> i32 {
  %r = arith.fptosi %a : f32 to i32
  return %r : i32
}

// -----

func.func @k(%a: f32) -> i32 {
  %r = arith.fptoui %a : f32 to i32
  return %r : i32
}
