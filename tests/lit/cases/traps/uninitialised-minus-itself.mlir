// An uninitialised cell minus itself is poison, not the 0 that the source
// stores.

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : refuted (value)
// NONE-NOT: needs overlapping arguments
// ANY: : refuted (value)
// ANY-NOT: needs overlapping arguments

//--- before.mlir
func.func @k(%B: memref<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  memref.store %c0_i32, %B[%c0] : memref<1xi32>
  return
}

//--- after.mlir
func.func @k(%B: memref<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %t = memref.alloc() : memref<1xi32>
  %u = memref.load %t[%c0] : memref<1xi32>
  %z = arith.subi %u, %u : i32
  memref.store %z, %B[%c0] : memref<1xi32>
  memref.dealloc %t : memref<1xi32>
  return
}
