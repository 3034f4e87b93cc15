// The user's pass may know that the op ignores its operand. Upstream's do not.

// EXPECT: unknown
// EXPECT: refuted (value) with --contract=mlir

func.func @k(%x: i32, %y: i32) {
  %sum = arith.addi %x, %y : i32
  %twice = arith.addi %y, %x : i32
  "my.use"(%x) : (i32) -> ()
  "my.use"(%sum) : (i32) -> ()
  return
}

// -----

func.func @k(%x: i32, %y: i32) {
  %sum = arith.addi %x, %y : i32
  %twice = arith.addi %y, %x : i32
  "my.use"(%x) : (i32) -> ()
  "my.use"(%y) : (i32) -> ()
  return
}
