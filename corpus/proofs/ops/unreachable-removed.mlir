// The target is free where the source reaches `ub.unreachable`.

// EXPECT: proved

func.func @k(%c: i1) -> i1 {
  cf.cond_br %c, ^yes, ^no
^yes:
  %true = arith.constant true
  return %true : i1
^no:
  ub.unreachable
}

// -----

func.func @k(%c: i1) -> i1 {
  return %c : i1
}
