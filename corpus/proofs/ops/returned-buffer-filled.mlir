// A returned buffer may hold anything where the source left it uninitialised.

// EXPECT: proved

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  %r = memref.alloc() : memref<4xi32>
  %first = memref.load %A[%c0] : memref<4xi32>
  memref.store %first, %r[%c0] : memref<4xi32>
  return %r : memref<4xi32>
}

// -----

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  %r = memref.alloc() : memref<4xi32>
  memref.copy %A, %r : memref<4xi32> to memref<4xi32>
  return %r : memref<4xi32>
}
