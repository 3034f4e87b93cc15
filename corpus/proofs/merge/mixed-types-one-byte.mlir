// An i8 buffer placed at byte 7 clobbers only the top byte of a live i64.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%x: i64, %b: i8) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %wide = memref.alloc() : memref<1xi64>
  %bytes = memref.alloc() : memref<2xi8>
  memref.store %x, %wide[%c0] : memref<1xi64>
  memref.store %b, %bytes[%c0] : memref<2xi8>
  memref.store %b, %bytes[%c1] : memref<2xi8>
  %w = memref.load %wide[%c0] : memref<1xi64>
  %p = memref.load %bytes[%c1] : memref<2xi8>
  %e = arith.extui %p : i8 to i64
  %r = arith.addi %w, %e : i64
  memref.dealloc %wide : memref<1xi64>
  memref.dealloc %bytes : memref<2xi8>
  return %r : i64
}

// -----

func.func @k(%x: i64, %b: i8) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %arena = memref.alloc() {alignment = 64 : i64} : memref<16xi8>
  %wide = memref.view %arena[%c0][] : memref<16xi8> to memref<1xi64>
  %bytes = memref.view %arena[%c7][] : memref<16xi8> to memref<2xi8>
  memref.store %x, %wide[%c0] : memref<1xi64>
  memref.store %b, %bytes[%c0] : memref<2xi8>
  memref.store %b, %bytes[%c1] : memref<2xi8>
  %w = memref.load %wide[%c0] : memref<1xi64>
  %p = memref.load %bytes[%c1] : memref<2xi8>
  %e = arith.extui %p : i8 to i64
  %r = arith.addi %w, %e : i64
  memref.dealloc %arena : memref<16xi8>
  return %r : i64
}
