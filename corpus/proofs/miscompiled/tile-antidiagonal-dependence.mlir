// A nest with dependence distance (1,-1) is tiled, so some cells are read
// before they are written.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-tile{tile-size=2}))

// EXPECT: refuted (value), needs no overlap
// EXPECT: refuted (value), needs no overlap with --alias=none

func.func @kernel(%g: memref<3x6xi32>) {
  affine.for %r = 1 to 3 {
    affine.for %c = 0 to 5 {
      %v = affine.load %g[%r - 1, %c + 1] : memref<3x6xi32>
      %w = arith.addi %v, %v : i32
      affine.store %w, %g[%r, %c] : memref<3x6xi32>
    }
  }
  return
}

// -----

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 + 2)>
#map2 = affine_map<(d0) -> (d0 + 2, 5)>
module {
  func.func @kernel(%arg0: memref<3x6xi32>) {
    affine.for %arg1 = 1 to 3 step 2 {
      affine.for %arg2 = 0 to 5 step 2 {
        affine.for %arg3 = #map(%arg1) to #map1(%arg1) {
          affine.for %arg4 = #map(%arg2) to min #map2(%arg2) {
            %0 = affine.load %arg0[%arg3 - 1, %arg4 + 1] : memref<3x6xi32>
            %1 = arith.addi %0, %0 : i32
            affine.store %1, %arg0[%arg3, %arg4] : memref<3x6xi32>
          }
        }
      }
    }
    return
  }
}
