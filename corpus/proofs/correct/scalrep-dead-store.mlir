// A store overwritten before any read is deleted.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-scalrep))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%buf: memref<2x4xi32>, %x: i32, %y: i32) {
  affine.for %i = 0 to 4 {
    affine.store %x, %buf[0, %i] : memref<2x4xi32>
    %v = affine.load %buf[1, %i] : memref<2x4xi32>
    %s = arith.addi %v, %y : i32
    affine.store %s, %buf[0, %i] : memref<2x4xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<2x4xi32>, %arg1: i32, %arg2: i32) {
    affine.for %arg3 = 0 to 4 {
      %0 = affine.load %arg0[1, %arg3] : memref<2x4xi32>
      %1 = arith.addi %0, %arg2 : i32
      affine.store %1, %arg0[0, %arg3] : memref<2x4xi32>
    }
    return
  }
}
