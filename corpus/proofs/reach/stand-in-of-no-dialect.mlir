// No pass can know an op without a dialect.

// EXPECT: refuted (value)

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
  "use"(%x) : (i32) -> ()
  "use"(%y) : (i32) -> ()
  return
}
