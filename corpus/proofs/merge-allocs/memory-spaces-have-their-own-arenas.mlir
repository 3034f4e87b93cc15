// Buffers in different memory spaces never share an arena.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func @k(%A: memref<4xi32>) {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  %p = memref.alloc() : memref<4xi32, 1>
  %q = memref.alloc() : memref<4xi32, 1>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %x, %p : memref<4xi32> to memref<4xi32, 1>
  memref.copy %p, %q : memref<4xi32, 1> to memref<4xi32, 1>
  memref.copy %q, %y : memref<4xi32, 1> to memref<4xi32>
  memref.copy %y, %A : memref<4xi32> to memref<4xi32>
  return
}
