// A cast of the memory space and a prefetch change no cell.

// EXPECT: proved

func.func @k(%A: memref<4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = memref.memory_space_cast %A : memref<4xi32> to memref<4xi32, 1>
  memref.prefetch %v[%c1], read, locality<3>, data : memref<4xi32, 1>
  %r = memref.load %v[%c2] : memref<4xi32, 1>
  return %r : i32
}

// -----

func.func @k(%A: memref<4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = memref.load %A[%c2] : memref<4xi32>
  return %r : i32
}
