// A subview keeps the base pointer.

// EXPECT: proved

func.func @k(%A: memref<4xi32>) -> i1 {
  %v = memref.subview %A[2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 2>>
  %p = memref.extract_aligned_pointer_as_index %A : memref<4xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %v : memref<2xi32, strided<[1], offset: 2>> -> index
  %r = arith.cmpi eq, %p, %q : index
  return %r : i1
}

// -----

func.func @k(%A: memref<4xi32>) -> i1 {
  %r = arith.constant true
  return %r : i1
}
