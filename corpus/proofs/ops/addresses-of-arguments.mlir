// Two arguments may have one address.

// EXPECT: refuted (value)

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) -> i1 {
  %p = memref.extract_aligned_pointer_as_index %A : memref<4xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %B : memref<4xi32> -> index
  %r = arith.cmpi eq, %p, %q : index
  return %r : i1
}

// -----

func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) -> i1 {
  %r = arith.constant false
  return %r : i1
}
