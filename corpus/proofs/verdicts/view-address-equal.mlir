// Two views at different byte shifts have different aligned pointers, so the
// comparison is false.

// EXPECT: refuted (value) with --alias=none

func.func @same() -> i1 {
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %arena = memref.alloc() : memref<32xi8>
  %a = memref.view %arena[%c0][] : memref<32xi8> to memref<4xi32>
  %b = memref.view %arena[%c16][] : memref<32xi8> to memref<4xi32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<4xi32> -> index
  %q = memref.extract_aligned_pointer_as_index %b : memref<4xi32> -> index
  %e = arith.cmpi eq, %p, %q : index
  memref.dealloc %arena : memref<32xi8>
  return %e : i1
}

// -----

func.func @same() -> i1 {
  %e = arith.constant true
  return %e : i1
}
