// An uninitialised cell minus itself is poison, not the 0 that the source
// stores.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%B: memref<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  memref.store %c0_i32, %B[%c0] : memref<1xi32>
  return
}

// -----

func.func @k(%B: memref<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<1xi32>
  %u = memref.load %t[%c0] : memref<1xi32>
  %z = arith.subi %u, %u : i32
  memref.store %z, %B[%c0] : memref<1xi32>
  memref.dealloc %t : memref<1xi32>
  return
}
