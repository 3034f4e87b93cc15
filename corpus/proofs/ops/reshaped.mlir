// `memref.reshape` reads its sizes from memory.

// EXPECT: proved

func.func @k(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %s = memref.alloca() : memref<2xindex>
  memref.store %c2, %s[%c0] : memref<2xindex>
  memref.store %c2, %s[%c1] : memref<2xindex>
  %v = memref.reshape %A(%s) : (memref<4xi32>, memref<2xindex>) -> memref<?x?xi32>
  %r = memref.load %v[%c1, %c0] : memref<?x?xi32>
  return %r : i32
}

// -----

func.func @k(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = memref.load %A[%c2] : memref<4xi32>
  return %r : i32
}
