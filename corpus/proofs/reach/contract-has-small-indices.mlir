// The sum wraps only for an index beyond 2^31.

// EXPECT: refuted (value)
// EXPECT: proved with --contract=mlir

func.func @k(%i: index) -> i1 {
  %c1 = arith.constant 1 : index
  %next = arith.addi %i, %c1 : index
  %less = arith.cmpi slt, %i, %next : index
  return %less : i1
}

// -----

func.func @k(%i: index) -> i1 {
  %true = arith.constant true
  return %true : i1
}
