// Tests let passes reorder such ops, as if they had no effects.

// EXPECT: unknown

func.func @k(%x: i32, %y: i32) {
  %sum = arith.addi %x, %y : i32
  %twice = arith.addi %y, %x : i32
  "use"(%x) : (i32) -> ()
  "use"(%sum) : (i32) -> ()
  return
}

// -----

func.func @k(%x: i32, %y: i32) {
  %sum = arith.addi %x, %y : i32
  %twice = arith.addi %y, %x : i32
  "use"(%sum) : (i32) -> ()
  "use"(%x) : (i32) -> ()
  return
}
