// Both pipelines run, and the first is guilty.

// PIPELINE: affine-loop-invariant-code-motion
// PIPELINE: cse
// EXPECT: refuted (value) at affine-loop-invariant-code-motion with --alias=none

// MLIR 22's affine-loop-invariant-code-motion hoists the load out of the loop,
// although the store writes the same cell through a subview.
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
