// EXPECT: refuted
func.func @f(%a: index, %b: index) -> index {
  %r = arith.remsi %a, %b : index
  return %r : index
}
// -----
func.func @f(%a: index, %b: index) -> index {
  %q = arith.floordivsi %a, %b : index
  %p = arith.muli %q, %b : index
  %r = arith.subi %a, %p : index
  return %r : index
}
