// Unlike that of an scf.for, this counter is defined to wrap. It makes 13 trips.
// OPTIONS: --range n=8070450532247928832
// EXPECT: refuted (value)
func.func @f(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %step = arith.constant 3458764513820540928 : i64
  cf.br ^head(%c0, %c0 : i64, i64)
^head(%i: i64, %trips: i64):
  %go = arith.cmpi slt, %i, %n : i64
  cf.cond_br %go, ^body, ^done
^body:
  %next = arith.addi %i, %step : i64
  %more = arith.addi %trips, %c1 : i64
  cf.br ^head(%next, %more : i64, i64)
^done:
  return %trips : i64
}
// -----
func.func @f(%n: i64) -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %step = arith.constant 3458764513820540928 : i64
  cf.br ^head(%c0, %c0 : i64, i64)
^head(%i: i64, %trips: i64):
  %go = arith.cmpi slt, %i, %n : i64
  cf.cond_br %go, ^body, ^done
^body:
  %next = arith.addi %i, %step : i64
  %more = arith.addi %trips, %c1 : i64
  cf.br ^head(%next, %more : i64, i64)
^done:
  %c3 = arith.constant 3 : i64
  %few = arith.minsi %trips, %c3 : i64
  return %few : i64
}
