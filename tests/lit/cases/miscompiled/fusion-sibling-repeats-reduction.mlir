// The entire reduction loop is nested in its sibling and runs once per sibling
// iteration.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-fusion{mode=sibling fusion-maximal}))

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : refuted (value)
// NONE-NOT: needs overlapping arguments
// ANY: : refuted (value)
// ANY-NOT: needs overlapping arguments

//--- before.mlir
func.func @kernel(%in: memref<4xi32>, %sq: memref<4xi32>, %total: memref<2xi32>) {
  affine.for %i = 0 to 4 {
    %v = affine.load %in[%i] : memref<4xi32>
    %t = affine.load %total[1] : memref<2xi32>
    %u = arith.subi %t, %v : i32
    affine.store %u, %total[1] : memref<2xi32>
  }
  affine.for %i = 0 to 4 {
    %v = affine.load %in[%i] : memref<4xi32>
    %w = arith.muli %v, %v : i32
    affine.store %w, %sq[%i] : memref<4xi32>
  }
  return
}

//--- after.mlir
module {
  func.func @kernel(%arg0: memref<4xi32>, %arg1: memref<4xi32>, %arg2: memref<2xi32>) {
    affine.for %arg3 = 0 to 4 {
      affine.for %arg4 = 0 to 4 {
        %2 = affine.load %arg0[%arg4] : memref<4xi32>
        %3 = affine.load %arg2[1] : memref<2xi32>
        %4 = arith.subi %3, %2 : i32
        affine.store %4, %arg2[1] : memref<2xi32>
      }
      %0 = affine.load %arg0[%arg3] : memref<4xi32>
      %1 = arith.muli %0, %0 : i32
      affine.store %1, %arg1[%arg3] : memref<4xi32>
    }
    return
  }
}
