// `memref.realloc` ends the old allocation.

// EXPECT: refuted (undefined)

func.func @k(%A: memref<4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc() : memref<4xi32>
  memref.copy %A, %a : memref<4xi32> to memref<4xi32>
  %b = memref.realloc %a : memref<4xi32> to memref<8xi32>
  %r = memref.load %b[%c2] : memref<8xi32>
  return %r : i32
}

// -----

func.func @k(%A: memref<4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc() : memref<4xi32>
  memref.copy %A, %a : memref<4xi32> to memref<4xi32>
  %b = memref.realloc %a : memref<4xi32> to memref<8xi32>
  %r = memref.load %a[%c2] : memref<4xi32>
  return %r : i32
}
