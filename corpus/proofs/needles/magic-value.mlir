// The result is off by one only for x = -601395552.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%x: i32) -> i32 {
  %c3_i32 = arith.constant 3 : i32
  %r = arith.muli %x, %c3_i32 : i32
  return %r : i32
}

// -----

func.func @k(%x: i32) -> i32 {
  %c3_i32 = arith.constant 3 : i32
  %c16_i32 = arith.constant 16 : i32
  %c12345_i32 = arith.constant 12345 : i32
  %c1592594996_i32 = arith.constant 1592594996 : i32
  %cm1640531535_i32 = arith.constant -1640531535 : i32
  %scaled = arith.muli %x, %cm1640531535_i32 : i32
  %moved = arith.addi %scaled, %c12345_i32 : i32
  %high = arith.shrui %moved, %c16_i32 : i32
  %hash = arith.xori %moved, %high : i32
  %hit = arith.cmpi eq, %hash, %c1592594996_i32 : i32
  %y = arith.muli %x, %c3_i32 : i32
  %extra = arith.extui %hit : i1 to i32
  %r = arith.addi %y, %extra : i32
  return %r : i32
}
