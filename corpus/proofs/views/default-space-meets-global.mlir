// The stored argument lies in another memory space, but a memref in the default
// space may be a cast of it.

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @k(%Bytes: memref<8xi8>, %Word: memref<1xi32, 1>, %x: i32) -> i8 {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %t = memref.alloc() : memref<8xi8>
  memref.copy %Bytes, %t : memref<8xi8> to memref<8xi8>
  memref.store %x, %Word[%c0] : memref<1xi32, 1>
  %r = memref.load %t[%c6] : memref<8xi8>
  memref.dealloc %t : memref<8xi8>
  return %r : i8
}

// -----

func.func @k(%Bytes: memref<8xi8>, %Word: memref<1xi32, 1>, %x: i32) -> i8 {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %t = memref.subview %Bytes[0] [8] [1] : memref<8xi8> to memref<8xi8, strided<[1]>>
  memref.store %x, %Word[%c0] : memref<1xi32, 1>
  %r = memref.load %t[%c6] : memref<8xi8, strided<[1]>>
  return %r : i8
}
