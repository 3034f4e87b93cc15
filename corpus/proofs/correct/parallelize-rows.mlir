// Independent rows become parallel while the recurrence along each row stays
// sequential.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-parallelize))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%g: memref<3x4xi32>) {
  affine.for %r = 0 to 3 {
    affine.for %c = 1 to 4 {
      %p = affine.load %g[%r, %c - 1] : memref<3x4xi32>
      %v = affine.load %g[%r, %c] : memref<3x4xi32>
      %s = arith.addi %p, %v : i32
      affine.store %s, %g[%r, %c] : memref<3x4xi32>
    }
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<3x4xi32>) {
    affine.parallel (%arg1) = (0) to (3) {
      affine.for %arg2 = 1 to 4 {
        %0 = affine.load %arg0[%arg1, %arg2 - 1] : memref<3x4xi32>
        %1 = affine.load %arg0[%arg1, %arg2] : memref<3x4xi32>
        %2 = arith.addi %0, %1 : i32
        affine.store %2, %arg0[%arg1, %arg2] : memref<3x4xi32>
      }
    }
    return
  }
}
