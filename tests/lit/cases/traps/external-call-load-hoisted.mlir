// The load moves above an external call that may write the view that it is
// passed.

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : refuted (value)
// NONE-NOT: needs overlapping arguments
// ANY: : refuted (value)
// ANY-NOT: needs overlapping arguments

//--- before.mlir
func.func private @update(memref<4xi32>)
func.func @k(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  func.call @update(%A) : (memref<4xi32>) -> ()
  %r = memref.load %A[%c0] : memref<4xi32>
  return %r : i32
}

//--- after.mlir
func.func private @update(memref<4xi32>)
func.func @k(%A: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %r = memref.load %A[%c0] : memref<4xi32>
  func.call @update(%A) : (memref<4xi32>) -> ()
  return %r : i32
}
