// Shifting up and back extends the sign.

// EXPECT: proved

func.func @k(%a: i8) -> i32 {
  %r = arith.extsi %a : i8 to i32
  return %r : i32
}

// -----

func.func @k(%a: i8) -> i32 {
  %c = arith.constant 24 : i32
  %z = arith.extui %a : i8 to i32
  %u = arith.shli %z, %c : i32
  %r = arith.shrsi %u, %c : i32
  return %r : i32
}
