// `minimumf` gives a NaN where `minnumf` gives the other operand.

// EXPECT: refuted (value)

func.func @k(%a: f16, %b: f16) -> f16 {
  %r = arith.minimumf %a, %b : f16
  return %r : f16
}

// -----

func.func @k(%a: f16, %b: f16) -> f16 {
  %r = arith.minnumf %a, %b : f16
  return %r : f16
}
