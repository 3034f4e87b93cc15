// Adding the divisor less one can wrap.

// EXPECT: refuted (value)

func.func @k(%a: i8) -> i8 {
  %c4 = arith.constant 4 : i8
  %r = arith.ceildivui %a, %c4 : i8
  return %r : i8
}

// -----

func.func @k(%a: i8) -> i8 {
  %c4 = arith.constant 4 : i8
  %c3 = arith.constant 3 : i8
  %s = arith.addi %a, %c3 : i8
  %r = arith.divui %s, %c4 : i8
  return %r : i8
}
