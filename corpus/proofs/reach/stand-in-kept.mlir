// An op of an unknown dialect sees the same values in the same order.

// EXPECT: proved

func.func @k(%x: i32, %y: i32) {
  %sum = arith.addi %x, %y : i32
  %twice = arith.addi %y, %x : i32
  "test.use"(%x) : (i32) -> ()
  "test.use"(%sum) : (i32) -> ()
  return
}

// -----

func.func @k(%x: i32, %y: i32) {
  %sum = arith.addi %x, %y : i32
  %twice = arith.addi %y, %x : i32
  "test.use"(%x) : (i32) -> ()
  "test.use"(%twice) : (i32) -> ()
  return
}
