// A nest with distances (1,0) and (0,1) is tiled.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-tile{tile-size=2}))

// EXPECT: proved
// EXPECT: proved with --alias=none

func.func @kernel(%g: memref<5x6xi32>) {
  affine.for %r = 1 to 5 {
    affine.for %c = 1 to 6 {
      %up = affine.load %g[%r - 1, %c] : memref<5x6xi32>
      %left = affine.load %g[%r, %c - 1] : memref<5x6xi32>
      %s = arith.subi %up, %left : i32
      affine.store %s, %g[%r, %c] : memref<5x6xi32>
    }
  }
  return
}

// -----

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 + 2)>
#map2 = affine_map<(d0) -> (d0 + 2, 6)>
module {
  func.func @kernel(%arg0: memref<5x6xi32>) {
    affine.for %arg1 = 1 to 5 step 2 {
      affine.for %arg2 = 1 to 6 step 2 {
        affine.for %arg3 = #map(%arg1) to #map1(%arg1) {
          affine.for %arg4 = #map(%arg2) to min #map2(%arg2) {
            %0 = affine.load %arg0[%arg3 - 1, %arg4] : memref<5x6xi32>
            %1 = affine.load %arg0[%arg3, %arg4 - 1] : memref<5x6xi32>
            %2 = arith.subi %0, %1 : i32
            affine.store %2, %arg0[%arg3, %arg4] : memref<5x6xi32>
          }
        }
      }
    }
    return
  }
}
