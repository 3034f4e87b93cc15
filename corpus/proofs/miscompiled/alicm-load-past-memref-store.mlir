// An affine.load is hoisted although a memref.store in the loop writes the same
// memref.
// after.mlir is the output of MLIR 19 for: builtin.module(func.func(affine-loop-invariant-code-motion))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%buf: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %k = affine.load %buf[1] : memref<4xi32>
    %s = arith.addi %k, %k : i32
    memref.store %s, %buf[%i] : memref<4xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<4xi32>) {
    %0 = affine.load %arg0[1] : memref<4xi32>
    %1 = arith.addi %0, %0 : i32
    affine.for %arg1 = 0 to 4 {
      memref.store %1, %arg0[%arg1] : memref<4xi32>
    }
    return
  }
}
