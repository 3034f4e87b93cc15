// Masking and or-ing a nibble into a fresh byte defines that nibble, as narrow-
// type emulation does.

// EXPECT: proved with --alias=none

func.func @f(%x: i4) -> i4 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<2xi4>
  memref.store %x, %a[%c0] : memref<2xi4>
  %r = memref.load %a[%c0] : memref<2xi4>
  memref.dealloc %a : memref<2xi4>
  return %r : i4
}

// -----

func.func @f(%x: i4) -> i4 {
  %c0 = arith.constant 0 : index
  %keep = arith.constant -16 : i8
  %a = memref.alloc() : memref<1xi8>
  %w = arith.extui %x : i4 to i8
  %0 = memref.atomic_rmw andi %keep, %a[%c0] : (i8, memref<1xi8>) -> i8
  %1 = memref.atomic_rmw ori %w, %a[%c0] : (i8, memref<1xi8>) -> i8
  %b = memref.load %a[%c0] : memref<1xi8>
  %r = arith.trunci %b : i8 to i4
  memref.dealloc %a : memref<1xi8>
  return %r : i4
}
