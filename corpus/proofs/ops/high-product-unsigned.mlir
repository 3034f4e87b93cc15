// The high half of a product depends on the signs.

// EXPECT: refuted (value)

func.func @k(%a: i8, %b: i8) -> i8 {
  %low, %r = arith.mulsi_extended %a, %b : i8
  return %r : i8
}

// -----

func.func @k(%a: i8, %b: i8) -> i8 {
  %low, %r = arith.mului_extended %a, %b : i8
  return %r : i8
}
