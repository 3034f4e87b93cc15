// OPTIONS: --contract=mlir
// EXPECT: proved
func.func @f() -> i1 {
  %x = "test.with_bounds"() {umin = 0 : i8, umax = 9 : i8, smin = 0 : i8, smax = 9 : i8} : () -> i8
  %limit = arith.constant 10 : i8
  %r = arith.cmpi ult, %x, %limit : i8
  return %r : i1
}
// -----
func.func @f() -> i1 {
  %x = "test.with_bounds"() {umin = 0 : i8, umax = 9 : i8, smin = 0 : i8, smax = 9 : i8} : () -> i8
  %limit = arith.constant 10 : i8
  %r = arith.constant true
  return %r : i1
}
