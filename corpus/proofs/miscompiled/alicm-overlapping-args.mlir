// The load of scale is hoisted although scale may be a cell of vec, which the
// loop writes.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-invariant-code-motion))

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @kernel(%vec: memref<4xi32>, %scale: memref<1xi32>) {
  affine.for %i = 0 to 4 {
    %k = affine.load %scale[0] : memref<1xi32>
    %v = affine.load %vec[%i] : memref<4xi32>
    %s = arith.muli %v, %k : i32
    affine.store %s, %vec[%i] : memref<4xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<4xi32>, %arg1: memref<1xi32>) {
    %0 = affine.load %arg1[0] : memref<1xi32>
    affine.for %arg2 = 0 to 4 {
      %1 = affine.load %arg0[%arg2] : memref<4xi32>
      %2 = arith.muli %1, %0 : i32
      affine.store %2, %arg0[%arg2] : memref<4xi32>
    }
    return
  }
}
