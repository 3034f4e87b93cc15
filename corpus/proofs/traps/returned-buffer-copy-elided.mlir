// The temporary is returned in place of its copy, with the same shape and
// contents.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  %c3 = arith.constant 3 : index
  %c9_i32 = arith.constant 9 : i32
  %tmp = memref.alloc() : memref<4xi32>
  memref.copy %A, %tmp : memref<4xi32> to memref<4xi32>
  memref.store %c9_i32, %tmp[%c3] : memref<4xi32>
  %res = memref.alloc() : memref<4xi32>
  memref.copy %tmp, %res : memref<4xi32> to memref<4xi32>
  memref.copy %tmp, %A : memref<4xi32> to memref<4xi32>
  memref.dealloc %tmp : memref<4xi32>
  return %res : memref<4xi32>
}

// -----

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  %c3 = arith.constant 3 : index
  %c9_i32 = arith.constant 9 : i32
  %tmp = memref.alloc() : memref<4xi32>
  memref.copy %A, %tmp : memref<4xi32> to memref<4xi32>
  memref.store %c9_i32, %tmp[%c3] : memref<4xi32>
  memref.copy %tmp, %A : memref<4xi32> to memref<4xi32>
  return %tmp : memref<4xi32>
}
