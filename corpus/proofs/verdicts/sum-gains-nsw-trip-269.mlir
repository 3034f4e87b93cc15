// A running sum gains nsw, which it breaks in trip 269.

// EXPECT: refuted (value) with --alias=none

func.func @mix(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %step = arith.constant 8000000 : i32
  %r = scf.for %i = %zero to %n step %one iter_args(%acc = %zero) -> (i32) : i32 {
    %next = arith.addi %acc, %step : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

func.func @mix(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %step = arith.constant 8000000 : i32
  %r = scf.for %i = %zero to %n step %one iter_args(%acc = %zero) -> (i32) : i32 {
    %next = arith.addi %acc, %step overflow<nsw> : i32
    scf.yield %next : i32
  }
  return %r : i32
}
