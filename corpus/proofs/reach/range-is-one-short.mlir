// OPTIONS: --contract=mlir
// EXPECT: refuted (value)
func.func @f() -> i1 {
  %x = "test.value_with_bounds"() {min = 0 : index, max = 9 : index} : () -> index
  %limit = arith.constant 9 : index
  %r = arith.cmpi ult, %x, %limit : index
  return %r : i1
}
// -----
func.func @f() -> i1 {
  %x = "test.value_with_bounds"() {min = 0 : index, max = 9 : index} : () -> index
  %limit = arith.constant 10 : index
  %r = arith.constant true
  return %r : i1
}
