// The returned buffer is a view of an arena that has been freed.

// EXPECT: refuted (undefined or value)

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %x, %y : memref<4xi32> to memref<4xi32>
  return %y : memref<4xi32>
}

// -----

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %arena = memref.alloc() : memref<32xi8>
  %x = memref.view %arena[%c0][] : memref<32xi8> to memref<4xi32>
  %y = memref.view %arena[%c16][] : memref<32xi8> to memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %x, %y : memref<4xi32> to memref<4xi32>
  memref.dealloc %arena : memref<32xi8>
  return %y : memref<4xi32>
}
