// The i16 buffer overwrites the low two bytes of the last i32, which are used.

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @k(%W: memref<1xi32>, %H: memref<3xi16>, %x: i32, %h: i16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %words = memref.alloc() : memref<2xi32>
  %halves = memref.alloc() : memref<2xi16>
  memref.store %x, %words[%c0] : memref<2xi32>
  memref.store %x, %words[%c1] : memref<2xi32>
  memref.store %h, %halves[%c0] : memref<2xi16>
  memref.store %h, %halves[%c1] : memref<2xi16>
  %w0 = memref.load %words[%c0] : memref<2xi32>
  %w1 = memref.load %words[%c1] : memref<2xi32>
  %low = arith.trunci %w1 : i32 to i16
  %h0 = memref.load %halves[%c0] : memref<2xi16>
  %h1 = memref.load %halves[%c1] : memref<2xi16>
  memref.store %w0, %W[%c0] : memref<1xi32>
  memref.store %low, %H[%c0] : memref<3xi16>
  memref.store %h0, %H[%c1] : memref<3xi16>
  memref.store %h1, %H[%c2] : memref<3xi16>
  memref.dealloc %words : memref<2xi32>
  memref.dealloc %halves : memref<2xi16>
  return
}

// -----

func.func @k(%W: memref<1xi32>, %H: memref<3xi16>, %x: i32, %h: i16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %arena = memref.alloc() {alignment = 64 : i64} : memref<16xi8>
  %words = memref.view %arena[%c0][] : memref<16xi8> to memref<2xi32>
  %halves = memref.view %arena[%c4][] : memref<16xi8> to memref<2xi16>
  memref.store %x, %words[%c0] : memref<2xi32>
  memref.store %x, %words[%c1] : memref<2xi32>
  memref.store %h, %halves[%c0] : memref<2xi16>
  memref.store %h, %halves[%c1] : memref<2xi16>
  %w0 = memref.load %words[%c0] : memref<2xi32>
  %w1 = memref.load %words[%c1] : memref<2xi32>
  %low = arith.trunci %w1 : i32 to i16
  %h0 = memref.load %halves[%c0] : memref<2xi16>
  %h1 = memref.load %halves[%c1] : memref<2xi16>
  memref.store %w0, %W[%c0] : memref<1xi32>
  memref.store %low, %H[%c0] : memref<3xi16>
  memref.store %h0, %H[%c1] : memref<3xi16>
  memref.store %h1, %H[%c2] : memref<3xi16>
  memref.dealloc %arena : memref<16xi8>
  return
}
