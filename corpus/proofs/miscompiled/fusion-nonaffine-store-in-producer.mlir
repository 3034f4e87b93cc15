// The memref.store in the producer is left out of the dependence check, so the
// consumer reads mid[0] before its last write.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-fusion))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%in: memref<6xi32>, %mid: memref<6xi32>, %out: memref<6xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 6 {
    %v = affine.load %in[%i] : memref<6xi32>
    affine.store %v, %mid[%i] : memref<6xi32>
    memref.store %v, %mid[%c0] : memref<6xi32>
  }
  affine.for %i = 0 to 6 {
    %v = affine.load %mid[%i] : memref<6xi32>
    affine.store %v, %out[%i] : memref<6xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<6xi32>, %arg1: memref<6xi32>, %arg2: memref<6xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg3 = 0 to 6 {
      %0 = affine.load %arg0[%arg3] : memref<6xi32>
      affine.store %0, %arg1[%arg3] : memref<6xi32>
      memref.store %0, %arg1[%c0] : memref<6xi32>
      %1 = affine.load %arg1[%arg3] : memref<6xi32>
      affine.store %1, %arg2[%arg3] : memref<6xi32>
    }
    return
  }
}
