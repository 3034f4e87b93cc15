// `math.ctlz` agrees with the loop that MLIR outlines for it.

// PIPELINE: convert-math-to-funcs{convert-ctlz}
// EXPECT: proved

func.func @k(%a: i8) -> i8 {
  %r = math.ctlz %a : i8
  return %r : i8
}
