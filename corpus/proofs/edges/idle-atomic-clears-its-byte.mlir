// An i2 is stored as a whole byte, even if its value stays the same.

// EXPECT: refuted (value)

func.func @k(%A: memref<i2>) {
  %zero = arith.constant 0 : i2
  %old = memref.atomic_rmw addi %zero, %A[] : (i2, memref<i2>) -> i2
  return
}

// -----

func.func @k(%A: memref<i2>) {
  return
}
