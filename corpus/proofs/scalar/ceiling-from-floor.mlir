// EXPECT: proved
func.func @f(%a: index, %b: index) -> index {
  %r = arith.ceildivsi %a, %b : index
  return %r : index
}
// -----
func.func @f(%a: index, %b: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %down = arith.floordivsi %a, %b : index
  %rest = arith.remsi %a, %b : index
  %exact = arith.cmpi eq, %rest, %c0 : index
  %up = arith.addi %down, %c1 : index
  %r = arith.select %exact, %down, %up : index
  return %r : index
}
