// The initialisation of a whole row is placed inside the column loop and wipes
// results already accumulated.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-fusion))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%in: memref<3x2x2xi32>, %prod: memref<3x2xi32>, %x: i32) {
  affine.for %r = 0 to 3 {
    affine.store %x, %prod[%r, 0] : memref<3x2xi32>
    affine.store %x, %prod[%r, 1] : memref<3x2xi32>
  }
  affine.for %r = 0 to 3 {
    affine.for %c = 0 to 2 {
      affine.for %k = 0 to 2 {
        %p = affine.load %prod[%r, %c] : memref<3x2xi32>
        %v = affine.load %in[%r, %c, %k] : memref<3x2x2xi32>
        %m = arith.muli %p, %v : i32
        affine.store %m, %prod[%r, %c] : memref<3x2xi32>
      }
    }
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<3x2x2xi32>, %arg1: memref<3x2xi32>, %arg2: i32) {
    affine.for %arg3 = 0 to 3 {
      affine.for %arg4 = 0 to 2 {
        affine.store %arg2, %arg1[%arg3, 0] : memref<3x2xi32>
        affine.store %arg2, %arg1[%arg3, 1] : memref<3x2xi32>
        affine.for %arg5 = 0 to 2 {
          %0 = affine.load %arg1[%arg3, %arg4] : memref<3x2xi32>
          %1 = affine.load %arg0[%arg3, %arg4, %arg5] : memref<3x2x2xi32>
          %2 = arith.muli %0, %1 : i32
          affine.store %2, %arg1[%arg3, %arg4] : memref<3x2xi32>
        }
      }
    }
    return
  }
}
