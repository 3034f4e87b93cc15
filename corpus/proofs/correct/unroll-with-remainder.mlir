// A scan of 8 is unrolled by 3 with a remainder loop.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-unroll{unroll-factor=3}))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%in: memref<8xi32>, %out: memref<8xi32>, %x: i32) -> i32 {
  %r = affine.for %i = 0 to 8 iter_args(%acc = %x) -> i32 {
    %v = affine.load %in[%i] : memref<8xi32>
    %s = arith.addi %acc, %v : i32
    affine.store %s, %out[%i] : memref<8xi32>
    affine.yield %s : i32
  }
  return %r : i32
}

// -----

#map = affine_map<(d0) -> (d0 + 1)>
#map1 = affine_map<(d0) -> (d0 + 2)>
module {
  func.func @kernel(%arg0: memref<8xi32>, %arg1: memref<8xi32>, %arg2: i32) -> i32 {
    %0 = affine.for %arg3 = 0 to 6 step 3 iter_args(%arg4 = %arg2) -> (i32) {
      %2 = affine.load %arg0[%arg3] : memref<8xi32>
      %3 = arith.addi %arg4, %2 : i32
      affine.store %3, %arg1[%arg3] : memref<8xi32>
      %4 = affine.apply #map(%arg3)
      %5 = affine.load %arg0[%4] : memref<8xi32>
      %6 = arith.addi %3, %5 : i32
      affine.store %6, %arg1[%4] : memref<8xi32>
      %7 = affine.apply #map1(%arg3)
      %8 = affine.load %arg0[%7] : memref<8xi32>
      %9 = arith.addi %6, %8 : i32
      affine.store %9, %arg1[%7] : memref<8xi32>
      affine.yield %9 : i32
    }
    %1 = affine.for %arg3 = 6 to 8 iter_args(%arg4 = %0) -> (i32) {
      %2 = affine.load %arg0[%arg3] : memref<8xi32>
      %3 = arith.addi %arg4, %2 : i32
      affine.store %3, %arg1[%arg3] : memref<8xi32>
      affine.yield %3 : i32
    }
    return %1 : i32
  }
}
