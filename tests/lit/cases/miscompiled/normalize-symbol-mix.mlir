// The normalised trip count is wrong when the two bounds use different symbols.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-normalize))

// RUN: split-file %s %t
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=none | FileCheck %s --check-prefix=NONE
// RUN: %exits-1 memproof check %t/before.mlir %t/after.mlir --alias=any | FileCheck %s --check-prefix=ANY
// NONE: : refuted ({{value|undefined}})
// NONE-NOT: needs overlapping arguments
// ANY: : refuted ({{value|undefined}})
// ANY-NOT: needs overlapping arguments

//--- before.mlir
func.func @kernel(%buf: memref<2x12xi32>, %lo: index, %hi: index, %x: i32) {
  affine.for %r = 0 to 2 {
    affine.for %i = affine_map<(d0)[s0] -> (d0 + s0)>(%r)[%lo] to %hi step 2 {
      affine.store %x, %buf[%r, %i] : memref<2x12xi32>
    }
  }
  return
}

//--- after.mlir
#map = affine_map<(d0)[s0] -> ((-(d0 + s0) + s0) ceildiv 2)>
#map1 = affine_map<(d0, d1)[s0] -> (d1 * 2 + d0 + s0)>
module {
  func.func @kernel(%arg0: memref<2x12xi32>, %arg1: index, %arg2: index, %arg3: i32) {
    affine.for %arg4 = 0 to 2 {
      affine.for %arg5 = 0 to #map(%arg4)[%arg2] {
        %0 = affine.apply #map1(%arg4, %arg5)[%arg2]
        affine.store %arg3, %arg0[%arg4, %0] : memref<2x12xi32>
      }
    }
    return
  }
}
