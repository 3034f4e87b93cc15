// An allocation has an address of its own.

// EXPECT: proved

func.func @k(%A: memref<4xi32>) -> i1 {
  %v = memref.alloc() : memref<4xi32>
  %p = memref.extract_aligned_pointer_as_index %A : memref<4xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %v : memref<4xi32> -> index
  %r = arith.cmpi eq, %p, %q : index
  return %r : i1
}

// -----

func.func @k(%A: memref<4xi32>) -> i1 {
  %r = arith.constant false
  return %r : i1
}
