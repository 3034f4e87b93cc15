// Upstream's passes know their test dialect.

// OPTIONS: --contract=mlir
// EXPECT: unknown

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
  "test.use"(%y) : (i32) -> ()
  return
}
