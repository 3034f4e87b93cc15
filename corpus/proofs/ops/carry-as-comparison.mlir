// A sum has carried if it is below an operand.

// EXPECT: proved

func.func @k(%a: i32, %b: i32) -> i1 {
  %s, %r = arith.addui_extended %a, %b : i32, i1
  return %r : i1
}

// -----

func.func @k(%a: i32, %b: i32) -> i1 {
  %s = arith.addi %a, %b : i32
  %r = arith.cmpi ult, %s, %a : i32
  return %r : i1
}
