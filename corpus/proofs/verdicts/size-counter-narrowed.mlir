// The count is kept in 8 bits, so 300 trips give 44.

// EXPECT: refuted (value) with --alias=none

func.func @count(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %z) -> i32 {
    %t = arith.addi %s, %one : i32
    scf.yield %t : i32
  }
  return %r : i32
}

// -----

func.func @count(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %z) -> i8 {
    %t = arith.addi %s, %one : i8
    scf.yield %t : i8
  }
  %w = arith.extui %r : i8 to i32
  return %w : i32
}
