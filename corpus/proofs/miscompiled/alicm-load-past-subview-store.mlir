// A load is hoisted although the loop writes the same cell through a subview.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-invariant-code-motion))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%buf: memref<6xi32>) {
  %tail = memref.subview %buf[2] [4] [1] : memref<6xi32> to memref<4xi32, strided<[1], offset: 2>>
  affine.for %i = 0 to 4 {
    %k = affine.load %buf[3] : memref<6xi32>
    %v = affine.load %tail[%i] : memref<4xi32, strided<[1], offset: 2>>
    %s = arith.addi %v, %k : i32
    affine.store %s, %tail[%i] : memref<4xi32, strided<[1], offset: 2>>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<6xi32>) {
    %subview = memref.subview %arg0[2] [4] [1] : memref<6xi32> to memref<4xi32, strided<[1], offset: 2>>
    %0 = affine.load %arg0[3] : memref<6xi32>
    affine.for %arg1 = 0 to 4 {
      %1 = affine.load %subview[%arg1] : memref<4xi32, strided<[1], offset: 2>>
      %2 = arith.addi %1, %0 : i32
      affine.store %2, %subview[%arg1] : memref<4xi32, strided<[1], offset: 2>>
    }
    return
  }
}
