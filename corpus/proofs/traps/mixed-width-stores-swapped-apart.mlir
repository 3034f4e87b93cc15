// The i16 store starts at byte 4, just past the i32 stored at byte 0, so the
// two commute.

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @k(%Bytes: memref<8xi8>, %x: i32, %h: i16) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %buf = memref.alloc() : memref<8xi8>
  memref.copy %Bytes, %buf : memref<8xi8> to memref<8xi8>
  %words = memref.view %buf[%c0][] : memref<8xi8> to memref<2xi32>
  %halves = memref.view %buf[%c0][] : memref<8xi8> to memref<4xi16>
  memref.store %x, %words[%c0] : memref<2xi32>
  memref.store %h, %halves[%c2] : memref<4xi16>
  memref.copy %buf, %Bytes : memref<8xi8> to memref<8xi8>
  memref.dealloc %buf : memref<8xi8>
  return
}

// -----

func.func @k(%Bytes: memref<8xi8>, %x: i32, %h: i16) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %buf = memref.alloc() : memref<8xi8>
  memref.copy %Bytes, %buf : memref<8xi8> to memref<8xi8>
  %words = memref.view %buf[%c0][] : memref<8xi8> to memref<2xi32>
  %halves = memref.view %buf[%c0][] : memref<8xi8> to memref<4xi16>
  memref.store %h, %halves[%c2] : memref<4xi16>
  memref.store %x, %words[%c0] : memref<2xi32>
  memref.copy %buf, %Bytes : memref<8xi8> to memref<8xi8>
  memref.dealloc %buf : memref<8xi8>
  return
}
