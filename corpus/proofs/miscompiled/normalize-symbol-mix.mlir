// The normalised trip count is wrong when the two bounds use different symbols.
// after.mlir is the output of MLIR 16 for: builtin.module(func.func(affine-loop-normalize))

// EXPECT: refuted (value or undefined), needs no overlap
// EXPECT: refuted (value or undefined), needs no overlap with --alias=none

func.func @kernel(%buf: memref<2x12xi32>, %lo: index, %hi: index, %x: i32) {
  affine.for %r = 0 to 2 {
    affine.for %i = affine_map<(d0)[s0] -> (d0 + s0)>(%r)[%lo] to %hi step 2 {
      affine.store %x, %buf[%r, %i] : memref<2x12xi32>
    }
  }
  return
}

// -----

#map = affine_map<(d0)[s0] -> ((-(d0 + s0) + s0) ceildiv 2)>
#map1 = affine_map<(d0, d1)[s0] -> (d1 * 2 + d0 + s0)>
module {
  func.func @kernel(%arg0: memref<2x12xi32>, %arg1: index, %arg2: index, %arg3: i32) {
    affine.for %arg4 = 0 to 2 {
      affine.for %arg5 = 0 to #map(%arg4)[%arg2] {
        %0 = affine.apply #map1(%arg4, %arg5)[%arg2]
        affine.store %arg3, %arg0[%arg4, %0] : memref<2x12xi32>
      }
    }
    return
  }
}
