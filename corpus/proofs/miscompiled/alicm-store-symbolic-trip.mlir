// A store is hoisted out of a loop that does not run when n <= 0.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-invariant-code-motion))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%flag: memref<2xi32>, %n: index, %x: i32) {
  affine.for %i = 0 to %n {
    affine.store %x, %flag[1] : memref<2xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<2xi32>, %arg1: index, %arg2: i32) {
    affine.store %arg2, %arg0[1] : memref<2xi32>
    affine.for %arg3 = 0 to %arg1 {
    }
    return
  }
}
