// The target adds llvm.noalias, which the source does not promise, and moves
// the load of A above the store to B.

// RUN: split-file %s %t
// RUN: memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : proved
// ANY: : refuted ({{value|undefined}})
// ANY: needs overlapping arguments

//--- before.mlir
func.func @k(%A: memref<2xi32>, %B: memref<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  memref.store %c1_i32, %B[%c0] : memref<2xi32>
  %r = memref.load %A[%c0] : memref<2xi32>
  return %r : i32
}

//--- after.mlir
func.func @k(%A: memref<2xi32> {llvm.noalias}, %B: memref<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %r = memref.load %A[%c0] : memref<2xi32>
  memref.store %c1_i32, %B[%c0] : memref<2xi32>
  return %r : i32
}
