// One value in 2^32 takes another branch.

// EXPECT: refuted (value)

func.func @k(%n: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %n : i32, [default: ^test, 7: ^exit(%a : i32), 90001: ^exit(%b : i32)]
^test:
  %less = arith.cmpi slt, %a, %b : i32
  cf.cond_br %less, ^exit(%n : i32), ^sum
^sum:
  %s = arith.addi %a, %b : i32
  cf.br ^exit(%s : i32)
^exit(%r: i32):
  return %r : i32
}

// -----

func.func @k(%n: i32, %a: i32, %b: i32) -> i32 {
  cf.switch %n : i32, [default: ^test, 7: ^exit(%a : i32), 90002: ^exit(%b : i32)]
^test:
  %less = arith.cmpi slt, %a, %b : i32
  cf.cond_br %less, ^exit(%n : i32), ^sum
^sum:
  %s = arith.addi %a, %b : i32
  cf.br ^exit(%s : i32)
^exit(%r: i32):
  return %r : i32
}
