// The producer is moved below a store made through a memref.cast of its output
// and overwrites that store.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-fusion))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%in: memref<6xi32>, %mid: memref<6xi32>, %out: memref<6xi32>, %x: i32) {
  %c4 = arith.constant 4 : index
  %same = memref.cast %mid : memref<6xi32> to memref<?xi32>
  affine.for %i = 0 to 6 {
    %v = affine.load %in[%i] : memref<6xi32>
    affine.store %v, %mid[%i] : memref<6xi32>
  }
  memref.store %x, %same[%c4] : memref<?xi32>
  affine.for %i = 0 to 6 {
    %v = affine.load %mid[%i] : memref<6xi32>
    %w = arith.muli %v, %v : i32
    affine.store %w, %out[%i] : memref<6xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<6xi32>, %arg1: memref<6xi32>, %arg2: memref<6xi32>, %arg3: i32) {
    %c4 = arith.constant 4 : index
    %cast = memref.cast %arg1 : memref<6xi32> to memref<?xi32>
    memref.store %arg3, %cast[%c4] : memref<?xi32>
    affine.for %arg4 = 0 to 6 {
      %0 = affine.load %arg0[%arg4] : memref<6xi32>
      affine.store %0, %arg1[%arg4] : memref<6xi32>
      %1 = affine.load %arg1[%arg4] : memref<6xi32>
      %2 = arith.muli %1, %1 : i32
      affine.store %2, %arg2[%arg4] : memref<6xi32>
    }
    return
  }
}
