// Emulation packs the argument, and updates one nibble with two atomics.

// EXPECT: proved with --alias=none
// EXPECT: unsupported

func.func @put(%buf: memref<4xi4>, %v: i4) {
  %c1 = arith.constant 1 : index
  memref.store %v, %buf[%c1] : memref<4xi4>
  return
}

// -----

func.func @put(%buf: memref<2xi8>, %v: i4) {
  %c0 = arith.constant 0 : index
  %keep = arith.constant 15 : i8
  %four = arith.constant 4 : i8
  %wide = arith.extui %v : i4 to i8
  %high = arith.shli %wide, %four : i8
  %0 = memref.atomic_rmw andi %keep, %buf[%c0] : (i8, memref<2xi8>) -> i8
  %1 = memref.atomic_rmw ori %high, %buf[%c0] : (i8, memref<2xi8>) -> i8
  return
}
