// The index is cut to 32 bits, and there is no loop.

// OPTIONS: --alias=none
// EXPECT: refuted

func.func @f(%a: memref<?xi8>, %i: index) -> i8 {
  %v = memref.load %a[%i] : memref<?xi8>
  return %v : i8
}

// -----

func.func @f(%a: memref<?xi8>, %i: index) -> i8 {
  %q = arith.index_cast %i : index to i32
  %j = arith.index_cast %q : i32 to index
  %v = memref.load %a[%j] : memref<?xi8>
  return %v : i8
}
