// For a negative n only the target asks for 2^62 cells, and faults.

// EXPECT: refuted (undefined) with --alias=none

func.func @scratch(%n: i32, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %i = arith.index_cast %n : i32 to index
  %size = arith.maxsi %i, %c1 : index
  %b = memref.alloc(%size) : memref<?xi32>
  memref.store %v, %b[%c0] : memref<?xi32>
  %r = memref.load %b[%c0] : memref<?xi32>
  memref.dealloc %b : memref<?xi32>
  return %r : i32
}

// -----

func.func @scratch(%n: i32, %v: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %i = arith.index_cast %n : i32 to index
  %bytes = arith.muli %i, %c4 : index
  %cells = arith.divui %bytes, %c4 : index
  %size = arith.maxsi %cells, %c1 : index
  %b = memref.alloc(%size) : memref<?xi32>
  memref.store %v, %b[%c0] : memref<?xi32>
  %r = memref.load %b[%c0] : memref<?xi32>
  memref.dealloc %b : memref<?xi32>
  return %r : i32
}
