// Two deallocations that both own the buffer.

// EXPECT: refuted (undefined)

func.func @k(%A: memref<4xi32>, %c: i1) {
  %m = memref.alloc() : memref<4xi32>
  memref.copy %A, %m : memref<4xi32> to memref<4xi32>
  memref.dealloc %m : memref<4xi32>
  return
}
// -----
func.func @k(%A: memref<4xi32>, %c: i1) {
  %m = memref.alloc() : memref<4xi32>
  memref.copy %A, %m : memref<4xi32> to memref<4xi32>
  bufferization.dealloc (%m : memref<4xi32>) if (%c)
  memref.dealloc %m : memref<4xi32>
  return
}
