// Two live 100-float buffers in 8 threads take 8 x 200 floats, in the bytes of
// a buffer that is dead by then.

// PIPELINE: merge-allocs{lift-slices}
// EXPECT: proved

func.func @k(%A: memref<8x100xf32>) {
  %dead = memref.alloc() : memref<8x100xf32>
  memref.copy %A, %dead : memref<8x100xf32> to memref<8x100xf32>
  memref.copy %dead, %A : memref<8x100xf32> to memref<8x100xf32>
  scf.forall (%i) in (8) {
    %row = memref.subview %A[%i, 0] [1, 100] [1, 1] : memref<8x100xf32> to memref<100xf32, strided<[1], offset: ?>>
    %x = memref.alloc() : memref<100xf32>
    %y = memref.alloc() : memref<100xf32>
    memref.copy %row, %x : memref<100xf32, strided<[1], offset: ?>> to memref<100xf32>
    memref.copy %x, %y : memref<100xf32> to memref<100xf32>
    memref.copy %y, %row : memref<100xf32> to memref<100xf32, strided<[1], offset: ?>>
  }
  return
}
