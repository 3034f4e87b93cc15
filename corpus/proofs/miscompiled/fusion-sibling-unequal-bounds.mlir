// Sibling loops of 6 and 4 iterations become one loop of 4, dropping two
// stores.
// after.mlir is the output of MLIR 19 for: builtin.module(func.func(affine-loop-fusion))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%in: memref<6xi32>, %long: memref<6xi32>, %short: memref<6xi32>) {
  affine.for %i = 0 to 6 {
    %v = affine.load %in[%i] : memref<6xi32>
    affine.store %v, %long[%i] : memref<6xi32>
  }
  affine.for %i = 0 to 4 {
    %v = affine.load %in[%i] : memref<6xi32>
    affine.store %v, %short[%i] : memref<6xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<6xi32>, %arg1: memref<6xi32>, %arg2: memref<6xi32>) {
    affine.for %arg3 = 0 to 4 {
      %0 = affine.load %arg0[%arg3] : memref<6xi32>
      affine.store %0, %arg1[%arg3] : memref<6xi32>
      %1 = affine.load %arg0[%arg3] : memref<6xi32>
      affine.store %1, %arg2[%arg3] : memref<6xi32>
    }
    return
  }
}
