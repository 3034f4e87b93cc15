// The stored value is forwarded past a guarded loop that writes only cells 0 to
// 2.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-scalrep))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%buf: memref<6xi32>, %x: i32, %y: i32) -> i32 {
  affine.store %x, %buf[4] : memref<6xi32>
  affine.for %i = 0 to 6 {
    affine.if affine_set<(d0) : (2 - d0 >= 0)>(%i) {
      affine.store %y, %buf[%i] : memref<6xi32>
    }
  }
  %r = affine.load %buf[4] : memref<6xi32>
  return %r : i32
}

// -----

#set = affine_set<(d0) : (-d0 + 2 >= 0)>
module {
  func.func @kernel(%arg0: memref<6xi32>, %arg1: i32, %arg2: i32) -> i32 {
    affine.store %arg1, %arg0[4] : memref<6xi32>
    affine.for %arg3 = 0 to 6 {
      affine.if #set(%arg3) {
        affine.store %arg2, %arg0[%arg3] : memref<6xi32>
      }
    }
    return %arg1 : i32
  }
}
