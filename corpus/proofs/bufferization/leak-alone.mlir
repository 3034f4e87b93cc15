// A kernel alone must free all that it does not return.

// EXPECT: proved
// EXPECT: refuted (leak) with --leaks

func.func @k(%A: memref<4xi32>, %c: i1) {
  %m = memref.alloc() : memref<4xi32>
  memref.copy %A, %m : memref<4xi32> to memref<4xi32>
  scf.if %c {
    memref.dealloc %m : memref<4xi32>
  }
  return
}
