// A recurrence carried through a shifted subview is missed and the loop is made
// parallel.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-parallelize))

// EXPECT: refuted (race), needs no overlap
// EXPECT: refuted (race), needs no overlap with --alias=none

func.func @kernel(%buf: memref<6xi32>) {
  %next = memref.subview %buf[1] [5] [1] : memref<6xi32> to memref<5xi32, strided<[1], offset: 1>>
  affine.for %i = 0 to 5 {
    %v = affine.load %buf[%i] : memref<6xi32>
    %w = arith.addi %v, %v : i32
    affine.store %w, %next[%i] : memref<5xi32, strided<[1], offset: 1>>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<6xi32>) {
    %subview = memref.subview %arg0[1] [5] [1] : memref<6xi32> to memref<5xi32, strided<[1], offset: 1>>
    affine.parallel (%arg1) = (0) to (5) {
      %0 = affine.load %arg0[%arg1] : memref<6xi32>
      %1 = arith.addi %0, %0 : i32
      affine.store %1, %subview[%arg1] : memref<5xi32, strided<[1], offset: 1>>
    }
    return
  }
}
