// The speculated division avoids zero but overflows for the one pair x =
// INT_MIN, y = -1, which the source handles by negation.

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @k(%x: i32, %y: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %cm1_i32 = arith.constant -1 : i32
  %zero = arith.cmpi eq, %y, %c0_i32 : i32
  %minus = arith.cmpi eq, %y, %cm1_i32 : i32
  %special = arith.ori %zero, %minus : i1
  %product = arith.muli %x, %y : i32
  %r = scf.if %special -> (i32) {
    scf.yield %product : i32
  } else {
    %q = arith.divsi %x, %y : i32
    scf.yield %q : i32
  }
  return %r : i32
}

// -----

func.func @k(%x: i32, %y: i32) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c1_i32 = arith.constant 1 : i32
  %cm1_i32 = arith.constant -1 : i32
  %zero = arith.cmpi eq, %y, %c0_i32 : i32
  %minus = arith.cmpi eq, %y, %cm1_i32 : i32
  %special = arith.ori %zero, %minus : i1
  %product = arith.muli %x, %y : i32
  %safe = arith.select %zero, %c1_i32, %y : i32
  %q = arith.divsi %x, %safe : i32
  %r = arith.select %special, %product, %q : i32
  return %r : i32
}
