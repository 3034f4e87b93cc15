// The view is read after its source is freed.

// EXPECT: refuted (undefined)

func.func @k(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %A = memref.alloc() : memref<2xi32>
  memref.store %x, %A[%c0] : memref<2xi32>
  %t = memref.alloc() : memref<2xi32>
  memref.copy %A, %t : memref<2xi32> to memref<2xi32>
  memref.dealloc %A : memref<2xi32>
  %v = memref.load %t[%c0] : memref<2xi32>
  return %v : i32
}

// -----

func.func @k(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %A = memref.alloc() : memref<2xi32>
  memref.store %x, %A[%c0] : memref<2xi32>
  memref.dealloc %A : memref<2xi32>
  %v = memref.load %A[%c0] : memref<2xi32>
  return %v : i32
}
