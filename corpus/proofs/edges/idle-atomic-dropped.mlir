// An atomic releases, even if its cell keeps its value.

// EXPECT: refuted (order)

func.func @k(%A: memref<i2>) {
  %zero = arith.constant 0 : i2
  %old = memref.atomic_rmw addi %zero, %A[] : (i2, memref<i2>) -> i2
  return
}

// -----

func.func @k(%A: memref<i2>) {
  return
}
