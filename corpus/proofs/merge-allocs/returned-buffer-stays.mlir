// A returned buffer must outlive the arena.

// PIPELINE: merge-allocs
// EXPECT: proved

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  %x = memref.alloc() : memref<4xi32>
  %y = memref.alloc() : memref<4xi32>
  memref.copy %A, %x : memref<4xi32> to memref<4xi32>
  memref.copy %x, %y : memref<4xi32> to memref<4xi32>
  return %y : memref<4xi32>
}
