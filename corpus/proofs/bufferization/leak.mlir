// A leak is an error only on request.

// EXPECT: proved
// EXPECT: refuted (leak) with --leaks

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
  return
}
