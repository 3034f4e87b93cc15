// The i16 store starts at byte 2, inside the i32 stored at byte 0, so the two
// do not commute.

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : refuted (value)
// NONE-NOT: needs overlapping arguments
// ANY: : refuted (value)
// ANY-NOT: needs overlapping arguments

//--- before.mlir
func.func @k(%Bytes: memref<8xi8>, %x: i32, %h: i16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buf = memref.alloc() : memref<8xi8>
  memref.copy %Bytes, %buf : memref<8xi8> to memref<8xi8>
  %words = memref.view %buf[%c0][] : memref<8xi8> to memref<2xi32>
  %halves = memref.view %buf[%c0][] : memref<8xi8> to memref<4xi16>
  memref.store %x, %words[%c0] : memref<2xi32>
  memref.store %h, %halves[%c1] : memref<4xi16>
  memref.copy %buf, %Bytes : memref<8xi8> to memref<8xi8>
  memref.dealloc %buf : memref<8xi8>
  return
}

//--- after.mlir
func.func @k(%Bytes: memref<8xi8>, %x: i32, %h: i16) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %buf = memref.alloc() : memref<8xi8>
  memref.copy %Bytes, %buf : memref<8xi8> to memref<8xi8>
  %words = memref.view %buf[%c0][] : memref<8xi8> to memref<2xi32>
  %halves = memref.view %buf[%c0][] : memref<8xi8> to memref<4xi16>
  memref.store %h, %halves[%c1] : memref<4xi16>
  memref.store %x, %words[%c0] : memref<2xi32>
  memref.copy %buf, %Bytes : memref<8xi8> to memref<8xi8>
  memref.dealloc %buf : memref<8xi8>
  return
}
