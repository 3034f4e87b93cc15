// Leading zeros are not trailing zeros.

// EXPECT: refuted (value)

func.func @k(%a: i16) -> i16 {
  %r = math.ctlz %a : i16
  return %r : i16
}

// -----

func.func @k(%a: i16) -> i16 {
  %r = math.cttz %a : i16
  return %r : i16
}
