// The per-row load is hoisted out of a column loop that always runs.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-invariant-code-motion))

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @kernel(%g: memref<3x4xi32>, %bias: memref<3xi32>) {
  affine.for %r = 0 to 3 {
    affine.for %c = 0 to 4 {
      %b = affine.load %bias[%r] : memref<3xi32>
      %v = affine.load %g[%r, %c] : memref<3x4xi32>
      %s = arith.addi %v, %b : i32
      affine.store %s, %g[%r, %c] : memref<3x4xi32>
    }
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<3x4xi32>, %arg1: memref<3xi32>) {
    affine.for %arg2 = 0 to 3 {
      %0 = affine.load %arg1[%arg2] : memref<3xi32>
      affine.for %arg3 = 0 to 4 {
        %1 = affine.load %arg0[%arg2, %arg3] : memref<3x4xi32>
        %2 = arith.addi %1, %0 : i32
        affine.store %2, %arg0[%arg2, %arg3] : memref<3x4xi32>
      }
    }
    return
  }
}
