// The entire reduction loop is nested in its sibling and runs once per sibling
// iteration.
// after.mlir is the output of MLIR 19 for: builtin.module(func.func(affine-loop-fusion{mode=sibling fusion-maximal}))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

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

// -----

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
