// OPTIONS: --contract=mlir
// EXPECT: refuted or unknown
func.func @f() -> i8 {
  %a = "test.with_bounds"() {umin = 0 : i8, umax = 9 : i8, smin = 0 : i8, smax = 9 : i8} : () -> i8
  %b = "test.with_bounds"() {umin = 0 : i8, umax = 9 : i8, smin = 0 : i8, smax = 9 : i8} : () -> i8
  %d = arith.subi %a, %b : i8
  return %d : i8
}
// -----
func.func @f() -> i8 {
  %a = "test.with_bounds"() {umin = 0 : i8, umax = 9 : i8, smin = 0 : i8, smax = 9 : i8} : () -> i8
  %b = "test.with_bounds"() {umin = 0 : i8, umax = 9 : i8, smin = 0 : i8, smax = 9 : i8} : () -> i8
  %d = arith.constant 0 : i8
  return %d : i8
}
