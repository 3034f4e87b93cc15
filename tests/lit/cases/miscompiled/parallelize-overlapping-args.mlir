// The loop is made parallel although dst may start one element after src.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-parallelize))

// RUN: split-file %s %t
// RUN: memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : proved
// ANY: : refuted (race)
// ANY: needs overlapping arguments

//--- before.mlir
func.func @kernel(%src: memref<4xi32>, %dst: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %v = affine.load %src[%i] : memref<4xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %dst[%i] : memref<4xi32>
  }
  return
}

//--- after.mlir
module {
  func.func @kernel(%arg0: memref<4xi32>, %arg1: memref<4xi32>) {
    affine.parallel (%arg2) = (0) to (4) {
      %0 = affine.load %arg0[%arg2] : memref<4xi32>
      %1 = arith.addi %0, %0 : i32
      affine.store %1, %arg1[%arg2] : memref<4xi32>
    }
    return
  }
}
