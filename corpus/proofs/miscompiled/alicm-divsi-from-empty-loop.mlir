// A division by the trip count is hoisted out of the loop and divides by zero
// when the loop is empty.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-invariant-code-motion))

// EXPECT: refuted (undefined), needs no overlap
// EXPECT: refuted (undefined), needs no overlap with --alias=none

func.func @kernel(%buf: memref<4xi32>, %n: index, %x: i32) {
  %d = arith.index_cast %n : index to i32
  affine.for %i = 0 to %n {
    %q = arith.divsi %x, %d : i32
    affine.store %q, %buf[%i] : memref<4xi32>
  }
  return
}

// -----

module {
  func.func @kernel(%arg0: memref<4xi32>, %arg1: index, %arg2: i32) {
    %0 = arith.index_cast %arg1 : index to i32
    %1 = arith.divsi %arg2, %0 : i32
    affine.for %arg3 = 0 to %arg1 {
      affine.store %1, %arg0[%arg3] : memref<4xi32>
    }
    return
  }
}
