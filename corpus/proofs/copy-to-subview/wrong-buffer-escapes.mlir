// The source is returned in place of a fresh copy of it.

// EXPECT: refuted (value)

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  %v = memref.alloc() : memref<4xi32>
  memref.copy %A, %v : memref<4xi32> to memref<4xi32>
  return %v : memref<4xi32>
}

// -----

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  return %A : memref<4xi32>
}
