// The results are equal, but only the target divides by y, which may be zero.

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : refuted (undefined)
// NONE-NOT: needs overlapping arguments
// ANY: : refuted (undefined)
// ANY-NOT: needs overlapping arguments

//--- before.mlir
func.func @k(%A: memref<4xi32>, %i: index, %x: i32, %y: i32) -> i32 {
  %a = memref.load %A[%i] : memref<4xi32>
  %r = arith.divui %a, %x : i32
  return %r : i32
}

//--- after.mlir
func.func @k(%A: memref<4xi32>, %i: index, %x: i32, %y: i32) -> i32 {
  %a = memref.load %A[%i] : memref<4xi32>
  %r = arith.divui %a, %x : i32
  %unused = arith.divui %a, %y : i32
  return %r : i32
}
