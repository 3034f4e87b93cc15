// A per-iteration scratch buffer is hoisted out of affine.parallel and shared
// by all iterations.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(buffer-loop-hoisting))

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @kernel(%buf: memref<3xi32>) {
  affine.parallel (%i) = (0) to (3) {
    %tmp = memref.alloc() : memref<2xi32>
    %v = affine.load %buf[%i] : memref<3xi32>
    affine.store %v, %tmp[1] : memref<2xi32>
    %w = affine.load %tmp[1] : memref<2xi32>
    %s = arith.muli %w, %w : i32
    affine.store %s, %buf[%i] : memref<3xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<3xi32>) {
    %alloc = memref.alloc() : memref<2xi32>
    affine.parallel (%arg1) = (0) to (3) {
      %0 = affine.load %arg0[%arg1] : memref<3xi32>
      affine.store %0, %alloc[1] : memref<2xi32>
      %1 = affine.load %alloc[1] : memref<2xi32>
      %2 = arith.muli %1, %1 : i32
      affine.store %2, %arg0[%arg1] : memref<3xi32>
    }
    return
  }
}
