// The i32 buffer is packed right after two bytes, so it overlaps nothing but
// its accesses are misaligned.

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @k(%x: i32, %b: i8) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %bytes = memref.alloc() : memref<2xi8>
  %words = memref.alloc() : memref<2xi32>
  memref.store %b, %bytes[%c1] : memref<2xi8>
  memref.store %x, %words[%c0] : memref<2xi32>
  %p = memref.load %bytes[%c1] : memref<2xi8>
  %w = memref.load %words[%c0] : memref<2xi32>
  %e = arith.extui %p : i8 to i32
  %r = arith.addi %w, %e : i32
  memref.dealloc %bytes : memref<2xi8>
  memref.dealloc %words : memref<2xi32>
  return %r : i32
}

// -----

func.func @k(%x: i32, %b: i8) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %arena = memref.alloc() {alignment = 64 : i64} : memref<16xi8>
  %bytes = memref.view %arena[%c0][] : memref<16xi8> to memref<2xi8>
  %words = memref.view %arena[%c2][] : memref<16xi8> to memref<2xi32>
  memref.store %b, %bytes[%c1] : memref<2xi8>
  memref.store %x, %words[%c0] : memref<2xi32>
  %p = memref.load %bytes[%c1] : memref<2xi8>
  %w = memref.load %words[%c0] : memref<2xi32>
  %e = arith.extui %p : i8 to i32
  %r = arith.addi %w, %e : i32
  memref.dealloc %arena : memref<16xi8>
  return %r : i32
}
