// An op that only the target has is a lowering, and no stand-in.

// EXPECT: unsupported

func.func @k(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

// -----

func.func @k(%x: i32) -> i32 {
  %y = "double"(%x) : (i32) -> i32
  return %y : i32
}
