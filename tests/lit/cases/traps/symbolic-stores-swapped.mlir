// A[i] = 1 and A[j] = 2 do not commute when i equals j.

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : refuted (value)
// NONE-NOT: needs overlapping arguments
// ANY: : refuted (value)
// ANY-NOT: needs overlapping arguments

//--- before.mlir
func.func @k(%A: memref<8xi32>, %i: index, %j: index) {
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  memref.store %c1_i32, %A[%i] : memref<8xi32>
  memref.store %c2_i32, %A[%j] : memref<8xi32>
  return
}

//--- after.mlir
func.func @k(%A: memref<8xi32>, %i: index, %j: index) {
  %c1_i32 = arith.constant 1 : i32
  %c2_i32 = arith.constant 2 : i32
  memref.store %c2_i32, %A[%j] : memref<8xi32>
  memref.store %c1_i32, %A[%i] : memref<8xi32>
  return
}
