// Iteration arguments yielded directly are not remapped between unrolled
// copies, so a swap is applied the wrong number of times.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-unroll{unroll-factor=2}))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%buf: memref<5xi32>, %x: i32, %y: i32) -> (i32, i32) {
  %r:2 = affine.for %i = 0 to 5 iter_args(%p = %x, %q = %y) -> (i32, i32) {
    affine.store %p, %buf[%i] : memref<5xi32>
    affine.yield %q, %p : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// -----

#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @kernel(%arg0: memref<5xi32>, %arg1: i32, %arg2: i32) -> (i32, i32) {
    %c4 = arith.constant 4 : index
    %0:2 = affine.for %arg3 = 0 to 4 step 2 iter_args(%arg4 = %arg1, %arg5 = %arg2) -> (i32, i32) {
      affine.store %arg4, %arg0[%arg3] : memref<5xi32>
      %1 = affine.apply #map(%arg3)
      affine.store %arg5, %arg0[%1] : memref<5xi32>
      affine.yield %arg5, %arg4 : i32, i32
    }
    affine.store %0#0, %arg0[%c4] : memref<5xi32>
    return %0#1, %0#0 : i32, i32
  }
}
