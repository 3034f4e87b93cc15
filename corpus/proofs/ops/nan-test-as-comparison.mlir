// Only a NaN is unordered with itself.

// EXPECT: proved

func.func @k(%a: bf16) -> i1 {
  %r = math.isnan %a : bf16
  return %r : i1
}

// -----

func.func @k(%a: bf16) -> i1 {
  %r = arith.cmpf uno, %a, %a : bf16
  return %r : i1
}
