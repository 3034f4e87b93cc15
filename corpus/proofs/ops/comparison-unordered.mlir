// A NaN is not less than anything.

// EXPECT: refuted (value)

func.func @k(%a: f64, %b: f64) -> i1 {
  %r = arith.cmpf olt, %a, %b : f64
  return %r : i1
}

// -----

func.func @k(%a: f64, %b: f64) -> i1 {
  %r = arith.cmpf ult, %a, %b : f64
  return %r : i1
}
