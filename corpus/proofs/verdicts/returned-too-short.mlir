// The returned memref of 64 i32 lies in 64 bytes, so the caller writes past the
// allocation.

// EXPECT: refuted (undefined) with --alias=none

func.func @make(%v: i32) -> memref<64xi32> {
  %c0 = arith.constant 0 : index
  %b = memref.alloc() : memref<64xi32>
  memref.store %v, %b[%c0] : memref<64xi32>
  return %b : memref<64xi32>
}

// -----

func.func @make(%v: i32) -> memref<64xi32> {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<64xi8>
  %b = memref.view %bytes[%c0][] : memref<64xi8> to memref<64xi32>
  memref.store %v, %b[%c0] : memref<64xi32>
  return %b : memref<64xi32>
}
