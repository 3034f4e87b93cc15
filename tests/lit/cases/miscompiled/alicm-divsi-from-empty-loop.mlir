// A division by the trip count is hoisted out of the loop and divides by zero
// when the loop is empty.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-invariant-code-motion))

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : refuted (undefined)
// NONE-NOT: needs overlapping arguments
// ANY: : refuted (undefined)
// ANY-NOT: needs overlapping arguments

//--- before.mlir
func.func @kernel(%buf: memref<4xi32>, %n: index, %x: i32) {
  %d = arith.index_cast %n : index to i32
  affine.for %i = 0 to %n {
    %q = arith.divsi %x, %d : i32
    affine.store %q, %buf[%i] : memref<4xi32>
  }
  return
}

//--- after.mlir
module {
  func.func @kernel(%arg0: memref<4xi32>, %arg1: index, %arg2: i32) {
    %0 = arith.index_cast %arg1 : index to i32
    %1 = arith.divsi %arg2, %0 : i32
    affine.for %arg3 = 0 to %arg1 {
      affine.store %1, %arg0[%arg3] : memref<4xi32>
    }
    return
  }
}
