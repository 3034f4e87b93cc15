// The target may rely on what it has asserted.

// EXPECT: proved

func.func @k(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.assert %c, "holds"
  %r = arith.select %c, %a, %b : i32
  return %r : i32
}

// -----

func.func @k(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.assert %c, "holds"
  return %a : i32
}
