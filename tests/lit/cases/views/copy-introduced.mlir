// A snapshot load and store allow any overlap, but memref.copy is undefined on
// views that partly overlap.

// RUN: split-file %s %t
// RUN: memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : proved
// ANY: : refuted (undefined)
// ANY: needs overlapping arguments

//--- before.mlir
func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %t = tile.load %A[%c0] : memref<4xi32> -> tensor<4xi32>
  tile.store %t, %B[%c0] : tensor<4xi32>, memref<4xi32>
  return
}

//--- after.mlir
func.func @k(%A: memref<4xi32>, %B: memref<4xi32>) {
  memref.copy %A, %B : memref<4xi32> to memref<4xi32>
  return
}
