// The result is the front buffer and not the back one, so the caller's next
// store goes to the wrong one.

// EXPECT: refuted (value) with --alias=none

func.func @sync(%front: memref<4xi32>, %back: memref<4xi32>) -> memref<4xi32> {
  memref.copy %front, %back : memref<4xi32> to memref<4xi32>
  return %back : memref<4xi32>
}

// -----

func.func @sync(%front: memref<4xi32>, %back: memref<4xi32>) -> memref<4xi32> {
  memref.copy %front, %back : memref<4xi32> to memref<4xi32>
  return %front : memref<4xi32>
}
