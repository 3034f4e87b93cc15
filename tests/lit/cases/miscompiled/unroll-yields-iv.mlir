// A yielded induction variable is not advanced in the second unrolled copy.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : refuted (value)
// NONE-NOT: needs overlapping arguments
// ANY: : refuted (value)
// ANY-NOT: needs overlapping arguments

//--- before.mlir
func.func @kernel(%buf: memref<4xi32>, %x: index) -> index {
  %r = affine.for %i = 0 to 4 iter_args(%prev = %x) -> index {
    %v = arith.index_cast %prev : index to i32
    affine.store %v, %buf[%i] : memref<4xi32>
    affine.yield %i : index
  }
  return %r : index
}

//--- after.mlir
#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @kernel(%arg0: memref<4xi32>, %arg1: index) -> index {
    %0 = affine.for %arg2 = 0 to 4 step 2 iter_args(%arg3 = %arg1) -> (index) {
      %1 = arith.index_cast %arg3 : index to i32
      affine.store %1, %arg0[%arg2] : memref<4xi32>
      %2 = affine.apply #map(%arg2)
      %3 = arith.index_cast %arg2 : index to i32
      affine.store %3, %arg0[%2] : memref<4xi32>
      affine.yield %arg2 : index
    }
    return %0 : index
  }
}
