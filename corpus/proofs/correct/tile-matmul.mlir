// A matrix product is tiled with partial tiles.
// after.mlir is the output of MLIR 22 for: builtin.module(func.func(affine-loop-tile{tile-size=2}))

// EXPECT: refuted (value), needs overlap
// EXPECT: proved with --alias=none

func.func @kernel(%a: memref<3x4xi32>, %b: memref<4x3xi32>, %c: memref<3x3xi32>) {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 3 {
      affine.for %k = 0 to 4 {
        %x = affine.load %a[%i, %k] : memref<3x4xi32>
        %y = affine.load %b[%k, %j] : memref<4x3xi32>
        %z = affine.load %c[%i, %j] : memref<3x3xi32>
        %m = arith.muli %x, %y : i32
        %s = arith.addi %z, %m : i32
        affine.store %s, %c[%i, %j] : memref<3x3xi32>
      }
    }
  }
  return
}

// -----

#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> (d0 + 2, 3)>
#map2 = affine_map<(d0) -> (d0 + 2)>
module {
  func.func @kernel(%arg0: memref<3x4xi32>, %arg1: memref<4x3xi32>, %arg2: memref<3x3xi32>) {
    affine.for %arg3 = 0 to 3 step 2 {
      affine.for %arg4 = 0 to 3 step 2 {
        affine.for %arg5 = 0 to 4 step 2 {
          affine.for %arg6 = #map(%arg3) to min #map1(%arg3) {
            affine.for %arg7 = #map(%arg4) to min #map1(%arg4) {
              affine.for %arg8 = #map(%arg5) to #map2(%arg5) {
                %0 = affine.load %arg0[%arg6, %arg8] : memref<3x4xi32>
                %1 = affine.load %arg1[%arg8, %arg7] : memref<4x3xi32>
                %2 = affine.load %arg2[%arg6, %arg7] : memref<3x3xi32>
                %3 = arith.muli %0, %1 : i32
                %4 = arith.addi %2, %3 : i32
                affine.store %4, %arg2[%arg6, %arg7] : memref<3x3xi32>
              }
            }
          }
        }
      }
    }
    return
  }
}
