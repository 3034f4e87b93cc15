// The target gives poison for exactly 32,768 trips.

// EXPECT: refuted (value)

func.func @kernel(%n: i16) -> i16 {
  %c0 = arith.constant 0 : i16
  %c1 = arith.constant 1 : i16
  %last = scf.for unsigned %i = %c0 to %n step %c1 iter_args(%old = %c0) -> i16 : i16 {
    %next = arith.addi %i, %c1 : i16
    scf.yield %next : i16
  }
  return %last : i16
}
// -----
func.func @kernel(%n: i16) -> i16 {
  %c0 = arith.constant 0 : i16
  %c1 = arith.constant 1 : i16
  %last = scf.for unsigned %i = %c0 to %n step %c1 iter_args(%old = %c0) -> i16 : i16 {
    %next = arith.addi %i, %c1 overflow<nsw> : i16
    scf.yield %next : i16
  }
  return %last : i16
}
