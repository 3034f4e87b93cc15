// A store is hoisted out of a loop that does not run when n <= 0.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-invariant-code-motion))

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : refuted (value)
// NONE-NOT: needs overlapping arguments
// ANY: : refuted (value)
// ANY-NOT: needs overlapping arguments

//--- before.mlir
func.func @kernel(%flag: memref<2xi32>, %n: index, %x: i32) {
  affine.for %i = 0 to %n {
    affine.store %x, %flag[1] : memref<2xi32>
  }
  return
}

//--- after.mlir
module {
  func.func @kernel(%arg0: memref<2xi32>, %arg1: index, %arg2: i32) {
    affine.store %arg2, %arg0[1] : memref<2xi32>
    affine.for %arg3 = 0 to %arg1 {
    }
    return
  }
}
