// An index holding a product of symbols defeats the dependence test, and the
// nest is tiled across distance (1,-2).
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-tile{tile-size=2}))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%g: memref<3x6xi32>, %a: index, %b: index) {
  affine.for %r = 1 to 3 {
    affine.for %c = 0 to 4 {
      %off = affine.apply affine_map<()[s0, s1] -> (s0 * s1)>()[%a, %b]
      %v = affine.load %g[%r - 1, %c + %off + 2] : memref<3x6xi32>
      affine.store %v, %g[%r, %c] : memref<3x6xi32>
    }
  }
  return
}

// -----

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 + 2)>
#map2 = affine_map<()[s0, s1] -> (s0 * s1)>
module {
  func.func @kernel(%arg0: memref<3x6xi32>, %arg1: index, %arg2: index) {
    affine.for %arg3 = 1 to 3 step 2 {
      affine.for %arg4 = 0 to 4 step 2 {
        affine.for %arg5 = #map(%arg3) to #map1(%arg3) {
          affine.for %arg6 = #map(%arg4) to #map1(%arg4) {
            %0 = affine.apply #map2()[%arg1, %arg2]
            %1 = affine.load %arg0[%arg5 - 1, %arg6 + %0 + 2] : memref<3x6xi32>
            affine.store %1, %arg0[%arg5, %arg6] : memref<3x6xi32>
          }
        }
      }
    }
    return
  }
}
