// The final bytes of a public global are an outcome.

// EXPECT: refuted (value)

memref.global @g : memref<4xi32> = dense<[1, 2, 3, 4]>

func.func @k(%v: i32) {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<4xi32>
  memref.store %v, %g[%c0] : memref<4xi32>
  return
}

// -----

memref.global @g : memref<4xi32> = dense<[1, 2, 3, 4]>

func.func @k(%v: i32) {
  return
}
