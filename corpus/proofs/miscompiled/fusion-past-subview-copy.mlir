// The fill loop is moved below a memref.copy into a subview of the same buffer,
// so the copied values are lost.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-fusion))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%core: memref<3xi32>, %out: memref<7xi32>, %fill: i32) {
  %row = memref.alloc() : memref<7xi32>
  affine.for %i = 0 to 7 {
    affine.store %fill, %row[%i] : memref<7xi32>
  }
  %mid = memref.subview %row[2] [3] [1] : memref<7xi32> to memref<3xi32, strided<[1], offset: 2>>
  memref.copy %core, %mid : memref<3xi32> to memref<3xi32, strided<[1], offset: 2>>
  affine.for %i = 0 to 7 {
    %v = affine.load %row[%i] : memref<7xi32>
    affine.store %v, %out[%i] : memref<7xi32>
  }
  memref.dealloc %row : memref<7xi32>
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<3xi32>, %arg1: memref<7xi32>, %arg2: i32) {
    %alloc = memref.alloc() : memref<7xi32>
    %subview = memref.subview %alloc[2] [3] [1] : memref<7xi32> to memref<3xi32, strided<[1], offset: 2>>
    memref.copy %arg0, %subview : memref<3xi32> to memref<3xi32, strided<[1], offset: 2>>
    affine.for %arg3 = 0 to 7 {
      affine.store %arg2, %alloc[%arg3] : memref<7xi32>
      %0 = affine.load %alloc[%arg3] : memref<7xi32>
      affine.store %0, %arg1[%arg3] : memref<7xi32>
    }
    memref.dealloc %alloc : memref<7xi32>
    return
  }
}
