// Poison refines no value.

// EXPECT: refuted (value)

func.func @k(%c: i1, %a: i32) -> i32 {
  return %a : i32
}

// -----

func.func @k(%c: i1, %a: i32) -> i32 {
  %p = ub.poison : i32
  %r = arith.select %c, %a, %p : i32
  return %r : i32
}
