// A store is deleted as dead although a load in the else branch of affine.if
// reads it.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-scalrep))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%buf: memref<6xi32>, %out: memref<6xi32>, %x: i32, %y: i32) {
  affine.store %x, %buf[5] : memref<6xi32>
  affine.for %i = 0 to 6 {
    affine.if affine_set<(d0) : (1 - d0 >= 0)>(%i) {
      affine.store %y, %out[%i] : memref<6xi32>
    } else {
      %v = affine.load %buf[%i] : memref<6xi32>
      affine.store %v, %out[%i] : memref<6xi32>
    }
  }
  affine.store %y, %buf[5] : memref<6xi32>
  return
}

// -----

#set = affine_set<(d0) : (-d0 + 1 >= 0)>
module {
  func.func @kernel(%arg0: memref<6xi32>, %arg1: memref<6xi32>, %arg2: i32, %arg3: i32) {
    affine.for %arg4 = 0 to 6 {
      affine.if #set(%arg4) {
        affine.store %arg3, %arg1[%arg4] : memref<6xi32>
      } else {
        %0 = affine.load %arg0[%arg4] : memref<6xi32>
        affine.store %0, %arg1[%arg4] : memref<6xi32>
      }
    }
    affine.store %arg3, %arg0[5] : memref<6xi32>
    return
  }
}
