// No meaning of the op explains a difference on an input that does not run it.
// EXPECT: refuted (value)
func.func @f(%go: i1, %a: i32) -> i32 {
  scf.if %go {
    "some.use"(%a) : (i32) -> ()
  }
  return %a : i32
}
// -----
func.func @f(%go: i1, %a: i32) -> i32 {
  scf.if %go {
    "some.use"(%a) : (i32) -> ()
  }
  %b = arith.addi %a, %a : i32
  return %b : i32
}
