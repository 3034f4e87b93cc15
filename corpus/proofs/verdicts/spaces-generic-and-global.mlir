// A memref in the generic space may be a cast of one in space 1, so the load
// cannot pass the store.

// EXPECT: refuted (value)

func.func @f(%A: memref<1xi32>, %B: memref<1xi32, 1>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  memref.store %v, %B[%c0] : memref<1xi32, 1>
  %r = memref.load %A[%c0] : memref<1xi32>
  return %r : i32
}

// -----

func.func @f(%A: memref<1xi32>, %B: memref<1xi32, 1>, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %r = memref.load %A[%c0] : memref<1xi32>
  memref.store %v, %B[%c0] : memref<1xi32, 1>
  return %r : i32
}
