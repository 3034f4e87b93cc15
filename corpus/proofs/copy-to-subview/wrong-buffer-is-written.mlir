// The store meant for the buffer lands in the source.

// EXPECT: refuted (value)

func.func @k(%A: memref<2xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = memref.alloc() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>
  memref.store %x, %t[%c0] : memref<2xi32>
  %v = memref.load %t[%c1] : memref<2xi32>
  return %v : i32
}

// -----

func.func @k(%A: memref<2xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %x, %A[%c0] : memref<2xi32>
  %v = memref.load %A[%c1] : memref<2xi32>
  return %v : i32
}
