// What a public global holds is an input, so a proof would not see that its
// initial value has changed.

// EXPECT: unsupported

memref.global @g : memref<4xi32> = dense<[1, 2, 3, 4]>

func.func @k() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %g = memref.get_global @g : memref<4xi32>
  %r = memref.load %g[%c0] : memref<4xi32>
  return %r : i32
}

// -----

memref.global @g : memref<4xi32> = dense<[9, 2, 3, 4]>

func.func @k() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %g = memref.get_global @g : memref<4xi32>
  %r = memref.load %g[%c0] : memref<4xi32>
  return %r : i32
}
