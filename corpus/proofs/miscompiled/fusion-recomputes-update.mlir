// An in-place update is copied under the outer loop of the consumer and so is
// applied twice.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-fusion{maximal}))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%acc: memref<3xi32>, %out: memref<2x3xi32>) {
  affine.for %i = 0 to 3 {
    %v = affine.load %acc[%i] : memref<3xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %acc[%i] : memref<3xi32>
  }
  affine.for %r = 0 to 2 {
    affine.for %i = 0 to 3 {
      %v = affine.load %acc[%i] : memref<3xi32>
      affine.store %v, %out[%r, %i] : memref<2x3xi32>
    }
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<3xi32>, %arg1: memref<2x3xi32>) {
    affine.for %arg2 = 0 to 3 {
      affine.for %arg3 = 0 to 2 {
        %0 = affine.load %arg0[%arg2] : memref<3xi32>
        %1 = arith.addi %0, %0 : i32
        affine.store %1, %arg0[%arg2] : memref<3xi32>
        %2 = affine.load %arg0[%arg2] : memref<3xi32>
        affine.store %2, %arg1[%arg3, %arg2] : memref<2x3xi32>
      }
    }
    return
  }
}
