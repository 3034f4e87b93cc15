// A public global may have changed since the start.

// EXPECT: refuted (value)

memref.global @g : memref<4xi32> = dense<[1, 2, 3, 4]>

func.func @k() -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @g : memref<4xi32>
  %r = memref.load %g[%c0] : memref<4xi32>
  return %r : i32
}

// -----

memref.global @g : memref<4xi32> = dense<[1, 2, 3, 4]>

func.func @k() -> i32 {
  %r = arith.constant 1 : i32
  return %r : i32
}
