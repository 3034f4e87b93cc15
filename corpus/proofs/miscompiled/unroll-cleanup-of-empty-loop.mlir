// When the upper bound is below the lower bound, the remainder loop starts
// below the lower bound and runs.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-unroll{unroll-factor=4}))

// EXPECT: refuted (value or undefined), needs no overlap
// EXPECT: refuted (value or undefined), needs no overlap with --alias=none

func.func @kernel(%buf: memref<10xi32>, %n: index, %x: i32) {
  affine.for %i = 5 to %n {
    affine.store %x, %buf[%i] : memref<10xi32>
  }
  return
}

// -----

#map = affine_map<()[s0] -> (((s0 - 5) floordiv 4) * 4 + 5)>
#map1 = affine_map<(d0) -> (d0 + 1)>
#map2 = affine_map<(d0) -> (d0 + 2)>
#map3 = affine_map<(d0) -> (d0 + 3)>
module {
  func.func @kernel(%arg0: memref<10xi32>, %arg1: index, %arg2: i32) {
    affine.for %arg3 = 5 to #map()[%arg1] step 4 {
      affine.store %arg2, %arg0[%arg3] : memref<10xi32>
      %0 = affine.apply #map1(%arg3)
      affine.store %arg2, %arg0[%0] : memref<10xi32>
      %1 = affine.apply #map2(%arg3)
      affine.store %arg2, %arg0[%1] : memref<10xi32>
      %2 = affine.apply #map3(%arg3)
      affine.store %arg2, %arg0[%2] : memref<10xi32>
    }
    affine.for %arg3 = #map()[%arg1] to %arg1 {
      affine.store %arg2, %arg0[%arg3] : memref<10xi32>
    }
    return
  }
}
