// The caller must get a fresh buffer, so the copy stays.

// PIPELINE: copy-to-subview
// EXPECT: proved

func.func @k(%A: memref<4xi32>) -> memref<4xi32> {
  %v = memref.alloc() : memref<4xi32>
  memref.copy %A, %v : memref<4xi32> to memref<4xi32>
  return %v : memref<4xi32>
}
