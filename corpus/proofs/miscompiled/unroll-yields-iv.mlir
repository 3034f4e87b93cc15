// A yielded induction variable is not advanced in the second unrolled copy.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%buf: memref<4xi32>, %x: index) -> index {
  %r = affine.for %i = 0 to 4 iter_args(%prev = %x) -> index {
    %v = arith.index_cast %prev : index to i32
    affine.store %v, %buf[%i] : memref<4xi32>
    affine.yield %i : index
  }
  return %r : index
}

// -----

#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @kernel(%arg0: memref<4xi32>, %arg1: index) -> index {
    %0 = affine.for %arg2 = 0 to 4 step 2 iter_args(%arg3 = %arg1) -> (index) {
      %1 = arith.index_cast %arg3 : index to i32
      affine.store %1, %arg0[%arg2] : memref<4xi32>
      %2 = affine.apply #map(%arg2)
      %3 = arith.index_cast %arg2 : index to i32
      affine.store %3, %arg0[%2] : memref<4xi32>
      affine.yield %arg2 : index
    }
    return %0 : index
  }
}
