// A returned heap buffer cannot move to the stack.

// EXPECT: refuted (undefined)

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  %r = memref.alloc() : memref<4xi32>
  memref.copy %A, %r : memref<4xi32> to memref<4xi32>
  return %r : memref<4xi32>
}

// -----

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  %r = memref.alloca() : memref<4xi32>
  memref.copy %A, %r : memref<4xi32> to memref<4xi32>
  return %r : memref<4xi32>
}
