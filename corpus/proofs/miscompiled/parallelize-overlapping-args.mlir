// The loop is made parallel although dst may start one element after src.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-parallelize))

// EXPECT: refuted (race), needs overlap
// EXPECT: proved with --alias=none

func.func @kernel(%src: memref<4xi32>, %dst: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %v = affine.load %src[%i] : memref<4xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %dst[%i] : memref<4xi32>
  }
  return
}

// -----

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
